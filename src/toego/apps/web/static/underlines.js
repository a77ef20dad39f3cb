// Underlines are drawn on a copy of the text that lies behind the text area. The text area itself is never
// touched while the user types, so Hangul composition goes on undisturbed.

import { byId, make } from "./dom.js";

const layer = byId("underlines");
let drawn = []; // a key for each line in the layer

function* splitLines(text, findings, active) {
  let start = 0;
  let next = 0;
  for (const line of text.split("\n")) {
    const marks = [];
    for (; next < findings.length && findings[next].start <= start + line.length; next++) {
      const finding = findings[next];
      marks.push([finding.start - start, finding.end - start, finding.kind + (finding === active ? ".active" : "")]);
    }
    yield { line, marks, key: `${marks}\n${line}` };
    start += line.length + 1;
  }
}

function drawLine({ line, marks }) {
  const pieces = [];
  let done = 0;
  for (const [start, end, classes] of marks) {
    pieces.push(line.slice(done, start), make(`mark.${classes}`, {}, line.slice(start, end)));
    done = end;
  }
  return make("div", {}, pieces, line.slice(done), !line && make("br"));
}

/** Only the lines that changed are built again, so a key costs little in a long text. */
export function drawUnderlines(text, findings, active) {
  const lines = [...splitLines(text, findings, active)];
  const shortest = Math.min(lines.length, drawn.length);
  let tail = 0;
  while (tail < shortest && lines.at(-1 - tail).key === drawn.at(-1 - tail)) tail++;
  const elements = [...layer.children];
  const [kept, before] = [shortest - tail, elements[drawn.length - tail] ?? null];
  lines.slice(0, lines.length - tail).forEach((line, index) => {
    if (index >= kept) layer.insertBefore(drawLine(line), before);
    else if (line.key !== drawn[index]) elements[index].replaceWith(drawLine(line));
  });
  for (const element of elements.slice(kept, drawn.length - tail)) element.remove();
  drawn = lines.map(({ key }) => key);
}

export function revealUnderline() {
  layer.querySelector(".active")?.scrollIntoView({ block: "nearest" });
}
