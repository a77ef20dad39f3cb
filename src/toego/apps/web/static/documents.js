// A dropped document: the user picks among its findings, and gets a corrected copy.

import { sendDocument } from "./api.js";
import { KINDS, showChange } from "./cards.js";
import { byId, formatNumber, make } from "./dom.js";

const MAX_BYTES = 100 * 2 ** 20; // the server's limit; a browser still sending would miss its refusal

const dialog = byId("document");
let opened = null; // the file's name and bytes

const findBoxes = () => [...byId("document-findings").querySelectorAll("input")];

function setStatus(message, failed = false) {
  byId("document-status").textContent = message;
  byId("document-status").classList.toggle("failure", failed);
}

function countPicked() {
  const boxes = findBoxes();
  const picked = boxes.filter((box) => box.checked).length;
  Object.assign(byId("download"), { textContent: `${formatNumber(picked)}곳 고쳐서 내려받기`, disabled: !picked });
  Object.assign(byId("pick-all"), { checked: picked === boxes.length, indeterminate: picked > 0 && picked < boxes.length });
}

function drawFindings(name, findings, fixable) {
  const unit = /\.(docx|hwpx?)$/i.test(name) ? "번째 문단" : "행";
  const rows = document.createDocumentFragment();
  for (const finding of findings) {
    rows.append(make(`li.${finding.kind}`, {}, make("label", {},
      fixable && make("input", { type: "checkbox", checked: finding.safe }),
      make("span.context", {}, finding.before, showChange(finding), finding.after),
      make("small", {}, `${finding.line}${unit} · ${KINDS[finding.kind]} · ${finding.message}`),
    )));
  }
  byId("document-findings").replaceChildren(rows);
  byId("download").hidden = byId("pick-all-label").hidden = !fixable || !findings.length;
  byId("markup").hidden = byId("download").hidden || !/\.docx$/i.test(name);
  byId("markup").value = "";
  countPicked();
}

async function openFile(file) {
  const mine = (opened = { name: file.name });
  byId("document-name").textContent = file.name;
  drawFindings(file.name, [], false);
  setStatus("검사하고 있습니다…");
  if (!dialog.open) dialog.showModal();
  if (file.size > MAX_BYTES) return setStatus(`${MAX_BYTES / 2 ** 20}MB보다 큰 파일은 검사할 수 없습니다.`, true);
  try {
    mine.bytes = await file.arrayBuffer(); // kept, since the file may be saved again before it is corrected
    const { findings, fixable } = await (await sendDocument("check", mine.name, mine.bytes)).json();
    if (mine !== opened) return;
    drawFindings(file.name, findings, fixable);
    const advice = fixable ? "확실한 것은 미리 선택해 두었습니다." : "HWP는 검사만 할 수 있습니다. 고친 파일을 받으려면 HWPX로 저장해 주세요.";
    setStatus(findings.length ? `살펴볼 곳이 ${formatNumber(findings.length)}곳 있습니다. ${advice}` : "고칠 곳을 찾지 못했습니다.");
  } catch (error) {
    if (mine === opened) setStatus(error.message, true);
  }
}

async function download() {
  const { name, bytes } = opened;
  const pick = findBoxes().map((box) => Number(box.checked)).join("");
  const markup = byId("markup").value;
  try {
    const href = URL.createObjectURL(await (await sendDocument("fix", name, bytes, { pick, ...(markup && { markup }) })).blob());
    make("a", { href, download: name.replace(/\.[^.]*$/, ".fixed$&") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
    setStatus("고친 문서를 새 파일로 내려받았습니다. 원본은 그대로입니다.");
  } catch (error) {
    setStatus(error.message, true);
  }
}

byId("open-file").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = "";
};
byId("download").onclick = download;
byId("document-findings").onchange = countPicked;
byId("pick-all").onchange = ({ target }) => {
  for (const box of findBoxes()) box.checked = target.checked;
  countPicked();
};

for (const type of ["dragover", "dragleave", "drop"]) {
  window.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return; // dragged text goes into the text area as usual
    event.preventDefault();
    byId("drop-hint").hidden = type !== "dragover";
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
