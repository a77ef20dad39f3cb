// Calls to our own server. Its offsets count code points; those returned here count UTF-16 units, as strings do.

// The server explains in English. These say the common causes in Korean.
const CAUSES = [
  [/limit/, "너무 커서 검사할 수 없습니다."],
  [/password/, "암호가 걸린 문서는 열 수 없습니다. 암호를 풀고 저장한 뒤 다시 열어 주세요."],
  [/distribution-only/, "배포용 문서는 내용이 암호화되어 있어 열 수 없습니다. 원본 문서를 열어 주세요."],
  [/corrupt/, "파일이 손상되었거나 확장자와 형식이 달라 열 수 없습니다."],
  [/DRM|certificate/, "보안이 걸린 문서는 열 수 없습니다."],
  [/not supported/, "검사할 수 없는 형식입니다."],
  [/binary/, "텍스트 파일이 아니거나 읽을 수 없는 인코딩입니다. UTF-8로 저장해 주세요."],
  [/cannot hold/, "이 파일의 인코딩으로는 적을 수 없는 글자가 있습니다. UTF-8로 저장해 주세요."],
  [/office extra/, "이 형식을 읽으려면 toego의 office 구성 요소를 설치해야 합니다."],
  [/toego failed/, "서버에서 오류가 났습니다."],
];

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch((cause) => {
    throw new Error("서버에 연결할 수 없습니다. toego serve가 실행 중인지 확인해 주세요.", { cause });
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
  const cause = detail.replace(/^.*?\.\w+: /, ""); // without the file's name
  throw new Error(`${CAUSES.find(([pattern]) => pattern.test(cause))?.[1] ?? "처리할 수 없습니다."}\n(${cause})`);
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
