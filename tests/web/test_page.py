import pytest

expect = pytest.importorskip("playwright.sync_api").expect

TEXT = "😀 나도 할수 있다.\n\n아이들에게 수학을 가리킨다."
SPACED = TEXT.replace("할수", "할 수")


def write(page, text):
    page.fill("#text", text)
    settle(page)


def settle(page):
    page.wait_for_selector("#proofreading[aria-busy=false]")


def test_findings_are_underlined_by_kind_explained_accepted_and_undone(page):
    write(page, TEXT)
    expect(page.locator("mark.spacing")).to_have_text("할수")
    expect(page.locator("mark.word")).to_have_text("가리킨다")
    page.click(".card.word .head")
    expect(page.locator(".card.open")).to_contain_text("수학")
    page.click(".card.open .primary")
    expect(page.locator("#text")).to_have_value(TEXT.replace("가리킨다", "가르친다"))
    page.click("#undo")
    expect(page.locator("#text")).to_have_value(TEXT)
    expect(page.locator("mark")).to_have_count(2)


def test_accepting_all_leaves_unsafe_findings_and_the_result_can_be_copied(page):
    write(page, TEXT)
    page.click("#accept-safe")
    page.click("#copy")
    expect(page.locator("#notice")).to_contain_text("복사했습니다")
    assert page.evaluate("navigator.clipboard.readText()") == SPACED


def test_an_ignored_finding_stays_ignored_as_the_text_moves(page):
    write(page, TEXT)
    page.click(".card.word .head")
    page.get_by_role("button", name="무시").click()
    page.click("#accept-safe")
    settle(page)
    write(page, "그렇다. " + SPACED)
    expect(page.locator("#status")).to_have_text("고칠 곳을 찾지 못했습니다")


def test_a_word_can_be_added_to_the_dictionary(page, own_server):
    with own_server() as client:
        page.goto(str(client.base_url))
        write(page, "짧은 메세지를 보냈다.")
        page.click(".card .head")
        page.get_by_role("button", name="사전에 ‘메세지’ 추가").click()
        expect(page.locator("#status")).to_have_text("고칠 곳을 찾지 못했습니다")


def test_it_works_by_keyboard_alone(page):
    page.keyboard.insert_text(TEXT)
    expect(page.locator("mark")).to_have_count(2)
    for keys, text in [
        (["F8", "Control+Enter"], SPACED),
        (["Control+z"], TEXT),
        (["Control+y"], SPACED),
        (["Tab", "Tab", "Tab", "Enter"], SPACED.replace("가리킨다", "가르친다")),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("#text")).to_have_value(text)
        settle(page)


def test_a_check_in_the_middle_of_a_syllable_leaves_composition_alone(page):
    keyboard = page.context.new_cdp_session(page)
    page.keyboard.insert_text("나도 할수 있다. ")
    for syllable in ("ㅎ", "하", "한"):
        keyboard.send("Input.imeSetComposition", {"text": syllable, "selectionStart": 1, "selectionEnd": 1})
        settle(page)
        expect(page.locator("mark")).to_have_text(["할수"])
    keyboard.send("Input.insertText", {"text": "한"})
    expect(page.locator("#text")).to_have_value("나도 할수 있다. 한")


def test_markup_stays_text(page):
    text = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'> 나도 할수 있다."
    write(page, text)
    expect(page.locator("#underlines")).to_have_text(text)
    page.click("#analysis-tab")
    expect(page.locator(".words")).to_contain_text("<script>")
    page.set_input_files("#file", {"name": "<b>.txt", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.locator("#document-name")).to_have_text("<b>.txt")
    expect(page.locator("#document-findings")).to_contain_text("1'>")
    assert page.evaluate("window.ran") is None


def test_the_second_view_shows_morphemes_arguments_and_the_tree_cut(page):
    write(page, TEXT)
    page.click(".card.word .head")
    page.get_by_role("button", name="근거 보기").click()
    expect(page.locator(".morpheme.predicate")).to_have_text("가리키동사")
    expect(page.locator(".frames")).to_contain_text("목적어수학을")
    assert page.locator("figure img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 100
    page.click("#previous-sentence")
    expect(page.locator(".surface").first).to_have_text("😀")


def test_a_dropped_document_comes_back_corrected(page):
    make_drop = "text => { const d = new DataTransfer(); d.items.add(new File([text], '글.md')); return d; }"
    page.dispatch_event("#text", "drop", {"dataTransfer": page.evaluate_handle(make_drop, "`할수`\r\n\r\n" + TEXT)})
    expect(page.locator("#download")).to_have_text("1곳 고쳐서 내려받기")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename.endswith(".fixed.md")
    assert download.value.path().read_bytes().decode() == "`할수`\r\n\r\n" + SPACED


def test_a_corrupt_document_gets_its_cause_and_no_download(page):
    page.set_input_files("#file", {"name": "a.docx", "mimeType": "application/zip", "buffer": b"broken"})
    expect(page.locator("#document-status.failure")).to_contain_text("파일이 손상되었거나")
    expect(page.locator("#download")).to_be_hidden()


def test_a_stopped_server_is_reported_and_the_text_is_kept(page):
    page.route("**/api/check", lambda route: route.abort())
    page.fill("#text", TEXT)
    expect(page.locator("#status")).to_contain_text("서버에 연결할 수 없습니다")
    expect(page.locator("#text")).to_have_value(TEXT)


@pytest.mark.parametrize("width", [320, 1200])
def test_underlines_wrap_with_a_long_text_at_any_width(page, width):
    page.set_viewport_size({"width": width, "height": 700})
    write(page, ("나도 할수 있다, WAVE\tfi 😀  (정말) “그렇다”. " * 12 + "가" * 70 + "\n\n") * 12)
    page.keyboard.press("Shift+F8")
    expect(page.locator(".card.open")).to_be_in_viewport()
    expect(page.locator("mark.active")).to_be_in_viewport()
    assert page.locator(".card").count() < page.locator("mark").count()
    assert page.evaluate("document.documentElement.scrollWidth") == width
    own_height = page.locator("#text").evaluate("area => (area.style.height = 0, area.scrollHeight)")
    assert own_height == page.locator("#underlines").evaluate("layer => layer.offsetHeight")


def test_in_a_long_text_the_edited_lines_are_checked_first(page):
    asked, clean = [], "오늘은 날씨가 맑고 바람도 선선하다.\n" * 300
    write(page, f"나도 할수 있다.\n{clean}\n\n{clean}일이 잘 됬다.")
    page.on("request", lambda request: request.post_data and asked.append(request.post_data_json["text"]))
    page.locator("#text").evaluate("area => area.setSelectionRange(...Array(2).fill(area.value.indexOf('\\n\\n') + 1))")
    page.keyboard.insert_text("😀 몇일 걸린다.")
    settle(page)
    expect(page.locator("mark")).to_have_text(["할수", "몇일", "됬다"])
    assert asked[0] == "😀 몇일 걸린다."
    page.click("#accept-safe")
    page.click("#undo")
    settle(page)
    expect(page.locator("mark")).to_have_text(["할수", "몇일", "됬다"])


def test_underlines_follow_any_series_of_edits(page):
    mismatches = page.evaluate("""async () => {
        const { drawUnderlines } = await import("./static/underlines.js");
        const texts = [""];
        for (const text of texts) if (text.length < 4) texts.push(...[..."ab\\n"].map((letter) => text + letter));
        return texts.flatMap((before) => texts.filter((after) => {
            drawUnderlines(before, []);
            drawUnderlines(after, []);
            const lines = [...document.querySelectorAll("#underlines div")];
            return lines.map((line) => line.textContent).join("\\n") !== after;
        }));
    }""")
    assert mismatches == []


def test_the_api_docs_need_nothing_from_outside(page, client):
    page.goto(f"{client.base_url}/docs")
    expect(page.locator(".opblock-summary-path", has_text="/v2/check")).to_be_visible()
    assert page.locator("img[src^=http]").count() == 0
