// Short ways to write a use. Its first key names the method of ../stage.mjs that carries it out.

export const words = (line) => line.split(" ");
const reading = (line) => (line.includes("--json") ? { read: "json" } : {});
export const shoald = (line, more) => ({ shoald: words(line), ...reading(line), ...more });
export const shoal = (line, more) => ({ shoal: words(line), ...reading(line), ...more });
export const get = (path, more) => ({ get: path, read: "json", ...more });
export const post = (name, args, more) => ({ post: { name, args }, ...more });
export const operator = { token: "$TOKEN" };
