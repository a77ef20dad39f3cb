// Calls to our own server. Its offsets count code points; those returned here count UTF-16 units, as strings do.

const CAUSES = { 413: "너무 커서 검사할 수 없습니다.", 500: "서버에서 오류가 났습니다." };

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((cause) => {
    throw new Error("서버에 연결할 수 없습니다. toego serve가 실행 중인지 확인해 주세요.", { cause });
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(`${CAUSES[response.status] ?? "처리할 수 없습니다."} (${detail})`);
}

const post = (path, body) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

async function examine(path, text, key) {
  const answer = await (await post(path, { text: text.toWellFormed() })).json();
  if (/[\ud800-\udbff]/.test(text)) {
    const offsets = [0];
    for (const character of text) offsets.push(offsets.at(-1) + character.length);
    for (const span of answer[key]) [span.start, span.end] = [offsets[span.start], offsets[span.end]];
  }
  return answer;
}

export const check = async (text) => (await examine("check", text, "findings")).findings;
export const split = async (text) => (await examine("sentences", text, "sentences")).sentences;
export const parse = (text) => examine("parse", text, "tokens");
export const addWord = (word) => post("words", { word });
export const cutAddress = (rule) => `api/cut?${new URLSearchParams({ rule })}`;

/** A rule's name -> its description. It stays empty if the server cannot be reached. */
export const rules = new Map();

export async function loadRules() {
  for (const rule of await (await request("rules")).json()) rules.set(rule.name, rule);
}

export const sendDocument = (action, name, body, options = {}) =>
  request(`documents/${action}?${new URLSearchParams({ name, ...options })}`, { method: "POST", body });
