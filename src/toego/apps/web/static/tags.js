// The Korean names of the Sejong tags.

const NAMES = {
  NNG: "일반 명사", NNP: "고유 명사", NNB: "의존 명사", NR: "수사", NP: "대명사",
  VV: "동사", VA: "형용사", VX: "보조 용언", VCP: "긍정 지정사", VCN: "부정 지정사",
  MM: "관형사", MAG: "부사", MAJ: "접속 부사", IC: "감탄사",
  JKS: "주격 조사", JKC: "보격 조사", JKG: "관형격 조사", JKO: "목적격 조사", JKB: "부사격 조사",
  JKV: "호격 조사", JKQ: "인용격 조사", JX: "보조사", JC: "접속 조사",
  EP: "선어말 어미", EF: "종결 어미", EC: "연결 어미", ETN: "명사형 어미", ETM: "관형사형 어미",
  XPN: "접두사", XSN: "명사 접미사", XSV: "동사 접미사", XSA: "형용사 접미사", XSM: "부사 접미사", XR: "어근",
  SF: "마침표", SP: "쉼표", SS: "묶음표", SE: "줄임표", SO: "이음표", SL: "외국어", SH: "한자", SN: "숫자",
  W_URL: "인터넷 주소", W_EMAIL: "이메일", W_EMOJI: "이모지",
};
const GROUPS = { N: "nominal", V: "predicate", M: "modifier", I: "modifier", J: "particle", E: "ending", X: "affix" };

export const nameTag = (tag) => NAMES[tag] ?? "기호";
export const groupTag = (tag) => GROUPS[tag[0]] ?? "symbol";
