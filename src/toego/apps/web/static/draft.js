// The text with its findings and its history. Nothing here touches the page.

const HISTORY = 200;
const TYPING_PAUSE = 1000; // ms without a key that starts a new step to undo

export const identify = (finding) => `${finding.start}:${finding.end}:${finding.rule}`;

/** The one edit that turns `before` into `after`. */
export function findEdit(before, after) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

/** Spans after some edits, without those that were edited. Both lists are in order. */
function shift(spans, edits) {
  const kept = [];
  let next = 0;
  let distance = 0;
  for (const span of spans) {
    for (; next < edits.length && edits[next].end <= span.start; next++) {
      distance += edits[next].text.length - (edits[next].end - edits[next].start);
    }
    if (next < edits.length && edits[next].start < span.end) continue;
    kept.push(distance ? { ...span, start: span.start + distance, end: span.end + distance } : span);
  }
  return kept;
}

export class Draft {
  state = { text: "", findings: [], ignored: [], caret: 0 };
  past = [];
  future = [];
  #lastTyped = -Infinity;

  type(text, caret, standsAlone) {
    const now = performance.now();
    if (standsAlone || now - this.#lastTyped > TYPING_PAUSE) this.#remember();
    this.#lastTyped = standsAlone ? -Infinity : now;
    this.#edit([findEdit(this.state.text, text)], text, caret);
  }

  /** Edits are in order, and make one step to undo. */
  apply(edits) {
    let text = "";
    let done = 0;
    for (const edit of edits) {
      text += this.state.text.slice(done, edit.start) + edit.text;
      done = edit.end;
    }
    this.#remember();
    this.#edit(edits, text + this.state.text.slice(done), text.length);
  }

  ignore(finding) {
    this.#remember();
    this.state = { ...this.state, ignored: [...this.state.ignored, finding].sort((a, b) => a.start - b.start) };
    this.setFindings(this.state.findings);
  }

  setFindings(findings) {
    const ignored = new Set(this.state.ignored.map(identify));
    this.state = { ...this.state, findings: findings.filter((finding) => !ignored.has(identify(finding))) };
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #edit(edits, text, caret) {
    this.state = { text, caret, findings: shift(this.state.findings, edits), ignored: shift(this.state.ignored, edits) };
  }

  #remember() {
    this.past = [...this.past.slice(1 - HISTORY), this.state];
    this.future = [];
    this.#lastTyped = -Infinity;
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.state);
    this.state = from.pop();
    this.#lastTyped = -Infinity;
  }
}
