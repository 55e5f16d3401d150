// The tiling textures that the shaders draw water and rock from.
import { clamp, hash, mix, ramp } from "../maths.ts";

export const GRAIN_SIZE = 256;

function lattice(column: number, row: number, cells: number, seed: number): number {
  return hash(((column + cells) % cells) + ((row + cells) % cells) * 257 + seed * 70001);
}

function smoothNoise(u: number, v: number, cells: number, seed: number): number {
  const column = Math.floor(u * cells);
  const row = Math.floor(v * cells);
  const across = ramp(0, 1, u * cells - column);
  const upper = mix(lattice(column, row, cells, seed), lattice(column + 1, row, cells, seed), across);
  const lower = mix(lattice(column, row + 1, cells, seed), lattice(column + 1, row + 1, cells, seed), across);
  return mix(upper, lower, ramp(0, 1, v * cells - row));
}

function cloud(u: number, v: number, cells: number, octaves: number, seed: number): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) {
    sum += (smoothNoise(u, v, cells << octave, seed + octave) - 0.5) / (1 << octave);
  }
  return 0.5 + sum * 0.7;
}

/** The distances, in cells, to the nearest and next nearest of a scatter of points. */
function cellular(u: number, v: number, cells: number, seed: number): [number, number] {
  let nearest = 9;
  let second = 9;
  for (let neighbour = 0; neighbour < 9; neighbour++) {
    const column = Math.floor(u * cells) + (neighbour % 3) - 1;
    const row = Math.floor(v * cells) + Math.floor(neighbour / 3) - 1;
    const dx = column + lattice(column, row, cells, seed) - u * cells;
    const dy = row + lattice(column, row, cells, seed + 1) - v * cells;
    const squared = dx * dx + dy * dy;
    second = Math.min(second, Math.max(nearest, squared));
    nearest = Math.min(nearest, squared);
  }
  return [Math.sqrt(nearest), Math.sqrt(second)];
}

function texture(texel: (u: number, v: number) => number[]): Uint8Array {
  const bytes = new Uint8Array(GRAIN_SIZE * GRAIN_SIZE * 4);
  for (let index = 0; index < GRAIN_SIZE * GRAIN_SIZE; index++) {
    const channels = texel((index % GRAIN_SIZE) / GRAIN_SIZE, Math.floor(index / GRAIN_SIZE) / GRAIN_SIZE);
    for (let channel = 0; channel < 4; channel++) bytes[index * 4 + channel] = clamp(channels[channel]) * 255;
  }
  return bytes;
}

/** Red is a detailed cloud, green a soft one, blue a net of caustics and alpha fine ripples. */
export function waterGrain(): Uint8Array {
  return texture((u, v) => {
    const bend = (seed: number) => (smoothNoise(u, v, 9, seed) - 0.5) * 0.07;
    const [nearest, second] = cellular(u + bend(30), v + bend(31), 6, 20);
    const net = Math.exp((nearest - second) * 7) * (0.45 + nearest * 0.8);
    return [cloud(u, v, 4, 5, 1), cloud(u, v, 8, 2, 10), net, smoothNoise(u, v, 32, 14)];
  });
}

/** Red and green are the slope of weathered stone, blue its height and alpha where things grow on it. */
export function stoneGrain(): Uint8Array {
  const heights = Float32Array.from({ length: GRAIN_SIZE * GRAIN_SIZE }, (_, index) => {
    const u = (index % GRAIN_SIZE) / GRAIN_SIZE;
    const v = Math.floor(index / GRAIN_SIZE) / GRAIN_SIZE;
    const bend = (seed: number) => (cloud(u, v, 8, 2, seed) - 0.5) * 0.05;
    const [nearest, second] = cellular(u + bend(44), v + bend(47), 5, 40);
    return 0.42 * Math.tanh((second - nearest) * 2.5) - 0.3 * nearest * nearest + 0.6 * cloud(u, v, 4, 5, 50);
  });
  const heightAt = (column: number, row: number) =>
    heights[(row & (GRAIN_SIZE - 1)) * GRAIN_SIZE + (column & (GRAIN_SIZE - 1))];
  return texture((u, v) => {
    const column = u * GRAIN_SIZE;
    const row = v * GRAIN_SIZE;
    return [
      0.5 + (heightAt(column - 1, row) - heightAt(column + 1, row)) * 5,
      0.5 + (heightAt(column, row - 1) - heightAt(column, row + 1)) * 5,
      heightAt(column, row),
      cloud(u, v, 16, 4, 60),
    ];
  });
}
