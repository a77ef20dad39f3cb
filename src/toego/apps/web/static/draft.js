// The text with its findings and its history. Nothing here touches the page.

const HISTORY = 200;
const TYPING_PAUSE = 1000; // ms without a key that starts a new step to undo
const NOTHING = { start: Infinity, end: -Infinity };

const identify = (finding) => `${finding.start}:${finding.end}:${finding.rule}`;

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

/** The whole lines that have been edited since the last check. */
export function findUnchecked({ text, unchecked: { start, end } }) {
  if (start > end) return { start: 0, end: 0 };
  const lineEnd = text.indexOf("\n", end);
  return { start: start && text.lastIndexOf("\n", start - 1) + 1, end: lineEnd < 0 ? text.length : lineEnd };
}

export class Draft {
  state = { text: "", findings: [], ignored: [], caret: 0, unchecked: NOTHING };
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
    const ignored = [...this.state.ignored, finding].sort((a, b) => a.start - b.start);
    this.state = { ...this.state, ignored, findings: this.state.findings.filter((other) => other !== finding) };
  }

  /** Takes what was found in `text.slice(start, end)`, which holds every edit since the last check. */
  setFindings(found, start, end) {
    const ignored = new Set(this.state.ignored.map(identify));
    const old = this.state.findings;
    const fresh = found.map((f) => ({ ...f, start: f.start + start, end: f.end + start }));
    const findings = [...old.filter((f) => f.start < start), ...fresh, ...old.filter((f) => f.start >= end)];
    this.state = { ...this.state, unchecked: NOTHING, findings: findings.filter((f) => !ignored.has(identify(f))) };
  }

  forgetChecks() {
    this.state = { ...this.state, unchecked: { start: 0, end: this.state.text.length } };
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #edit(edits, text, caret) {
    const { findings, ignored, unchecked: old } = this.state;
    const end = Math.max(old.end, edits.at(-1).end) + text.length - this.state.text.length;
    const unchecked = { start: Math.min(old.start, edits[0].start), end };
    this.state = { text, caret, unchecked, findings: shift(findings, edits), ignored: shift(ignored, edits) };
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
