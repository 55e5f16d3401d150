/** A name cut to so many pixels in the context's font. */
export function shortened(pen: CanvasRenderingContext2D, name: string, room: number): string {
  const letters = [...name];
  let shown = name;
  while (letters.length > 1 && pen.measureText(shown).width > room) {
    letters.pop();
    shown = `${letters.join("")}…`;
  }
  return shown;
}
