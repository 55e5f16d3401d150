// Uses of shoald's subcommands and flags.
import { shoald, words } from "./forms.mjs";

const settingsFile = { write: { path: "$SCRATCH/small.ini", text: "[sim]\nfish = 600\n" } };
const commonFlags = (folder) => `--data $SCRATCH/${folder} --config $SCRATCH/small.ini --set sim.detail=full --fish 500 --seed 3 --threads 1 --kernel scalar`;

export const serverProgram = [
  ...["--help", "-h", "--version"].map((flag) => shoald(flag)),
  ...["serve", "gateway", "simulate", "verify", "restore", "config", "capacity"].map((name) => shoald(`${name} --help`)),
  shoald(`config ${commonFlags("a")} --listen 127.0.0.1:9 --nats nats://127.0.0.1:9`, { read: "ini", ...settingsFile }),
  shoald("--fish=700 config --set=sim.seed=4", { read: "ini" }),
  shoald("config --config $SCRATCH/small.ini", { read: "ini" }),
  shoald("config", { read: "ini", env: { SHOAL_CONFIG: "$SCRATCH/small.ini" } }),
  shoald("config", { read: "ini", env: { SHOAL_DATA: "$SCRATCH" }, write: { path: "$SCRATCH/shoal.ini", text: "[sim]\nseed = 9\n" } }),
  shoald("config", {
    read: "ini",
    env: { SHOAL_LISTEN: "127.0.0.1:9", SHOAL_NATS: "nats://127.0.0.1:9", SHOAL_FISH: "800", SHOAL_SEED: "5", SHOAL_THREADS: "2", SHOAL_KERNEL: "scalar" },
  }),
  shoald(`simulate --ticks 60 --json ${commonFlags("a")}`),
  shoald("simulate --for 1s --fish 500 --dump $SCRATCH/animals.csv", { read: "csv", file: "$SCRATCH/animals.csv" }),
  shoald(`verify --json ${commonFlags("a")}`),
  shoald("verify --data $DATA"),
  shoald(`restore $BACKUP ${commonFlags("b")}`),
  { serve: words(`serve --listen 127.0.0.1:0 --nats $NATS --set nats.subject=other ${commonFlags("a")}`), signal: "SIGTERM" },
  { serve: words("--listen 127.0.0.1:0 --fish 500"), env: { SHOAL_DATA: "$SCRATCH/c" }, signal: "SIGINT" },
  { serve: words(`gateway --listen 127.0.0.1:0 --nats $NATS ${commonFlags("a")}`), signal: "SIGHUP" },
  shoald("restore $BACKUP --data $SCRATCH/b"),
  shoald("no-such-command"),
  shoald("config --set sim.no_such_setting=1"),
];

// What `opencl` holds depends on the machine's devices.
export const capacity = [shoald(`capacity --json ${commonFlags("a")}`, { ...settingsFile, varies: ["$.opencl."] })];

// With no driver to be found, so that every machine falls back on its processor.
const noDevice = { env: { OCL_ICD_VENDORS: "$SCRATCH/none.icd" } };

/** On a frozen world, whose history holds the ticks 25,200 to 32,400. */
export const serverProgram2 = [
  shoald("fork --help"),
  shoald("fork --data $DATA --into $SCRATCH/now"),
  shoald("fork --data $DATA --into $SCRATCH/then --at 32400 --config $SCRATCH/threads.ini --threads 1 --kernel scalar --json", {
    write: { path: "$SCRATCH/threads.ini", text: "[sim]\nthreads = 1\n" },
  }),
  shoald("fork --data $DATA --into $SCRATCH/warm --at now --reseed 7 --set water.warming=4 --set store.archive_mb=0 --json"),
  shoald("config --data $SCRATCH/warm", { read: "ini" }),
  shoald("fork --data $DATA --into $SCRATCH/larger --fish 600 --json"),
  shoald("fork --data $DATA --into $SCRATCH/restocked --restock --at 25200 --json"),
  shoald("verify --data $SCRATCH/restocked --json"),
  shoald("fork --data $DATA --into $SCRATCH/now"),
  shoald("fork --data $DATA --into $SCRATCH/early --at 1"),
  shoald("fork --data $DATA"),
  shoald("config --kernel opencl", { read: "ini", ...noDevice }),
  shoald("simulate --ticks 5 --fish 300 --kernel opencl --json", noDevice),
  shoald("config --set exhibit.dir=$DATA/exhibit"),
  shoald("simulate --ticks 1 --fish 300 --set exhibit.dir=$DATA/exhibit"),
  shoald("config --set exhibit.dir=$SCRATCH/no-such-exhibit"),
];
