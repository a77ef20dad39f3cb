import pickle
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.errors import ToegoError
from toego.proofreading.settings import WORD_LIST, Settings, find_settings, read_words

TOML = 'words = ["퇴고"]\ndisable = ["style"]\ndictionaries = ["my.dict"]\n[terms]\n"유저" = "사용자"\n'


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_no_file_means_the_defaults(tmp_path):
    assert find_settings(tmp_path) == Settings(word_list=tmp_path / WORD_LIST)


def test_paths_start_from_the_settings_file(tmp_path):
    write(tmp_path / "toego.toml", TOML)
    settings = find_settings(tmp_path / "내 문서" / "초고")
    assert (settings.words, settings.terms, settings.disable) == (("퇴고",), (("유저", "사용자"),), ("style",))
    assert settings.dictionaries == (tmp_path / "my.dict",)
    assert pickle.loads(pickle.dumps(settings)) == settings


def test_the_nearest_file_wins_without_merging(tmp_path):
    write(tmp_path / "toego.toml", TOML)
    write(tmp_path / "a/pyproject.toml", '[tool.toego]\nprofile = "chat"\n')
    write(tmp_path / "a/b/pyproject.toml", '[project]\nname = "toego-user"\n')
    settings = find_settings(tmp_path / "a/b")
    assert (settings.path, settings.profile, settings.words) == (tmp_path / "a/pyproject.toml", "chat", ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_files_as_windows_saves_them(tmp_path, encoding):
    write(tmp_path / "toego.toml", TOML.replace("\n", "\r\n"), encoding)
    words = write(tmp_path / WORD_LIST, "# 이름\r\n\r\n누리결재  # 제품\r\n푸른 언덕", encoding)
    before = words.read_bytes()
    settings = find_settings(tmp_path).add_word("킹받다")
    assert set(settings.words) == {"퇴고", "누리결재", "푸른 언덕", "킹받다"}
    assert settings == find_settings(tmp_path)
    assert words.read_bytes().startswith(before)
    assert words.read_bytes().decode(encoding).endswith("푸른 언덕\r\n킹받다\r\n")


def test_word_lists_add_up_and_the_nearest_takes_new_words(tmp_path):
    write(tmp_path / WORD_LIST, normalize("NFD", "퇴고\n"))
    near = write(tmp_path / "a" / WORD_LIST, "누리결재\n")
    assert find_settings(tmp_path / "a").add_word("퇴고").add_word("킹받다").words == ("누리결재", "퇴고", "킹받다")
    assert read_words(near) == ["누리결재", "킹받다"]


def test_a_new_word_list_goes_to_the_top_of_the_repository(tmp_path):
    (tmp_path / ".git").mkdir()
    find_settings(tmp_path / "docs").add_word("퇴고")
    assert read_words(tmp_path / WORD_LIST) == ["퇴고"]


@given(st.lists(st.text(max_size=5), max_size=4))
def test_an_added_word_is_refused_or_read_back(tmp_path_factory, words):
    folder = tmp_path_factory.mktemp("words")
    settings = find_settings(folder)
    for word in words:
        try:
            settings = settings.add_word(word)
        except ToegoError as error:
            assert "cannot go in a word list" in str(error)
    assert find_settings(folder) == settings


def test_flags_override_the_file():
    settings = Settings(enable=("a", "b"), disable=("c",)).with_rules(enable=["c"], disable=["a"])
    assert (settings.enable, settings.disable) == (("b", "c"), ("a",))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('disabel = ["style"]', "did you mean 'disable'"),
        ('word_lists = ["a"]', "did you mean 'word-lists'"),
        ('profile = "caht"', "did you mean 'chat'"),
        ('words = "퇴고"', "words must be a list of strings"),
        ("words = [1]", "words must be a list of strings"),
        ('words = [" "]', "empty string"),
        ('[terms]\n유저 = "사용자"', "line 2.*straight quotes"),
        ('[terms]\n"유저" = "사용자"\nprofile = "chat"', "move it above"),
        ('word-lists = ["missing.txt"]', "missing.txt"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, complaint):
    write(tmp_path / "toego.toml", text)
    with pytest.raises(ToegoError, match=complaint):
        find_settings(tmp_path)


def test_a_projects_word_stays_out_of_the_personal_list(tmp_path):
    personal = write(tmp_path / WORD_LIST, "퇴고\n")
    write(tmp_path / "project/toego.toml", "")
    assert find_settings(tmp_path / "project").add_word("누리결재").words == ("퇴고", "누리결재")
    find_settings(tmp_path / "loose").add_word("킹받다")
    assert read_words(personal) == ["퇴고", "킹받다"]


def test_a_word_list_with_columns_is_refused_by_its_line(write):
    write("toego-words.txt", "누리결재\t\n킹받다\tVV\n")
    with pytest.raises(ToegoError, match=r"toego-words\.txt:2: "):
        find_settings()
