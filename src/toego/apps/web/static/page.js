// Starts the page, and switches between its two views.

import { analyse } from "./analysis.js";
import "./documents.js";
import { byId } from "./dom.js";
import "./proofreading.js";

const tabs = [...document.querySelectorAll("[role=tab]")];

function show(chosen) {
  const area = byId("text");
  for (const tab of tabs) {
    tab.ariaSelected = `${tab === chosen}`;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  if (!byId("analysis").hidden) analyse(area.value, area.selectionStart);
}

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => show(tab);
  tab.onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    tabs[1 - index].focus();
    show(tabs[1 - index]);
  };
}
byId("show-help").onclick = () => byId("help").showModal();
