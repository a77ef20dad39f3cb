// Building elements. Strings only ever become text nodes, so nothing that a user writes is read as HTML.

export const byId = (id) => document.getElementById(id);

export const formatNumber = (number) => number.toLocaleString("ko-KR");

/** make("button.quiet", { onclick }, "복사"). Children that are false, null or "" are left out. */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

let noticeTimer;

export function notify(message) {
  byId("notice").textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").textContent = ""), 4000);
}
