// The second view: one sentence's morphemes and arguments, and the tree cut behind each wrong-word finding in it.

import * as api from "./api.js";
import { showChange } from "./cards.js";
import { byId, formatNumber, make } from "./dom.js";
import { groupTag, nameTag } from "./tags.js";

const ROLES = { subject: "주어", object: "목적어", adverbial: "부사어" };
const CUT_HELP = "말뭉치에서 이 말과 함께 쓰인 명사들을 어휘망의 부류로 묶은 그림입니다. 점선이 부류를 나눈 자리입니다.";

let sentences = [];
let findings = [];
let current = 0;

const section = (title, ...content) => make("section", {}, make("h2", {}, title), ...content);
const showMessage = (message) => byId("sentence").replaceChildren(make("p.blank", {}, message));

function drawWords(text, tokens) {
  let next = 0;
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => {
    const morphemes = [];
    for (; next < tokens.length && tokens[next].start < index + word.length; next++) {
      const { form, tag } = tokens[next];
      morphemes.push(make(`span.morpheme.${groupTag(tag)}`, { title: tag }, make("b", {}, form), make("small", {}, nameTag(tag))));
    }
    return make("li", {}, make("span.surface", {}, word), make("span.morphemes", {}, morphemes));
  });
  return make("ol.words", {}, words);
}

/** The noun as it is written. After its predicate it heads a clause, and its particles belong to another. */
function quotePhrase(text, tokens, noun, predicate) {
  let [first, last] = [noun, noun];
  while (/^(N|XPN|SN)/.test(tokens[first - 1]?.tag ?? "") && tokens[first - 1].end === tokens[first].start) first--;
  while ((noun < predicate ? /^(J|XSN)/ : /^XSN/).test(tokens[last + 1]?.tag ?? "")) last++;
  return text.slice(tokens[first].start, tokens[last].end);
}

function drawArguments(text, tokens, links) {
  if (!links.length) return make("p.note", {}, "서술어에 딸린 명사를 찾지 못했습니다.");
  const predicates = [...Map.groupBy(links, (link) => link.predicate)].map(([at, own]) => {
    const root = tokens[at].tag.startsWith("X") && at ? tokens[at - 1].form : "";
    return make("li", {},
      make("strong", {}, `${root}${tokens[at].form}다`),
      make("ul", {}, own.map(({ noun, role }) => make("li", {}, make("small", {}, ROLES[role]), quotePhrase(text, tokens, noun, at)))),
    );
  });
  return make("ul.frames", {}, predicates);
}

function drawCut(finding) {
  return make("section.evidence", {},
    make("div", {},
      make("h2", {}, "헷갈리는 말의 근거"),
      make("p.word", {}, showChange(finding)),
      make("p", {}, finding.message),
      make("p.note", {}, CUT_HELP),
    ),
    make("figure", { tabIndex: 0 }, make("img", { src: api.cutAddress(finding.rule), alt: `${finding.rule}의 명사 부류 그림` })),
  );
}

async function showSentence(number) {
  const sentence = sentences[(current = number)];
  byId("sentence-number").textContent = sentence ? `${formatNumber(number + 1)} / ${formatNumber(sentences.length)}` : "";
  byId("previous-sentence").disabled = number < 1;
  byId("next-sentence").disabled = number >= sentences.length - 1;
  if (!sentence) return showMessage("교정 화면에 글을 쓰면 문장마다 형태소와 문장 성분을 보여 드립니다.");
  const { tokens, arguments: links } = await api.parse(sentence.text);
  if (sentence !== sentences[current]) return;
  const confused = findings.filter((f) => f.start >= sentence.start && f.start < sentence.end && api.rules.get(f.rule)?.has_cut);
  byId("sentence").replaceChildren(
    ...confused.map(drawCut),
    section("형태소", drawWords(sentence.text, tokens)),
    section("서술어와 문장 성분", drawArguments(sentence.text, tokens, links)),
  );
}

const report = (work) => work.catch((error) => showMessage(error.message));

/** Shows the sentence that holds the caret. */
export function analyse(text, caret) {
  byId("sentence").replaceChildren();
  report((async () => {
    [sentences, findings] = await Promise.all([api.split(text), api.check(text)]);
    await showSentence(Math.max(sentences.findLastIndex((sentence) => sentence.start <= caret), 0));
  })());
}

byId("previous-sentence").onclick = () => report(showSentence(current - 1));
byId("next-sentence").onclick = () => report(showSentence(current + 1));
