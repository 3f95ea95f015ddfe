import pytest

from spacy_propaganda.errors import InputError
from spacy_propaganda.formats.texts import documents
from spacy_propaganda.records import Record

PICTURE = "q 200 0 0 200 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"
ARTICLE = "The Harrowby café shut on Monday, and those corrupt clowns will destroy our great town."


def words(*lines):
    return "BT /F 10 Tf 12 TL 20 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"


def pdf(*pages):
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for content in pages:
        box = "/MediaBox[0 0 600 800]"
        objects.append(f"<</Type/Page/Parent 2 0 R{box}{font}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(content)}>>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{x}\nendobj\n" for number, x in enumerate(objects, start=1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n"


def test_a_pdf_is_one_text_with_its_hyphenated_words_joined(read):
    reading = read("a.pdf", pdf(words("Those cor-", "rupt clowns", "have"), "", words("lied.")))
    assert reading == [Record("a.pdf", "Those corrupt clowns\nhave\nlied.")]
    assert not reading.notices


def test_scanned_pages_get_a_message(read):
    for pages in ([PICTURE], [f"{PICTURE} {words('Page 1')}"]):
        with pytest.raises(InputError, match="a.pdf: .*may be a scan.*OCR"):
            read("a.pdf", pdf(*pages))
    reading = read("a.pdf", pdf(words("Wake up"), PICTURE))
    assert reading.texts == ["Wake up"]
    assert "pictures without text: '2'" in reading.notices[0]


def test_word_gives_tables_and_insertions_but_not_deletions_or_headers(read, tmp_path):
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.add_heading("Buses")
    document.add_table(1, 1).cell(0, 0).text = "Wake\nup"
    changed = (
        f'<w:p {nsdecls("w")}><w:r><w:t xml:space="preserve">Those </w:t></w:r>'
        "<w:del><w:r><w:delText>kind</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>corrupt</w:t></w:r></w:ins>"
        '<w:hyperlink><w:r><w:t xml:space="preserve"> clowns</w:t></w:r></w:hyperlink></w:p>'
    )
    document.element.body.append(parse_xml(changed))
    box = "<w:txbxContent><w:p><w:r><w:t>Boxed</w:t></w:r></w:p></w:txbxContent>"
    boxed = (
        f'<w:p {nsdecls("w")} xmlns:mc="urn:mc"><w:r><mc:AlternateContent>'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        "</mc:AlternateContent></w:r></w:p>"
    )
    document.element.body.append(parse_xml(boxed))
    document.save(tmp_path / "a.docx")
    assert read("a.docx") == [
        Record("a.docx", "Buses\n\nWake\nup\n\nThose corrupt clowns\n\nBoxed")
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("count", [1, 9])
def test_a_web_page_comes_without_its_menus(read, encoding, count):
    paragraphs = [f"{ARTICLE} That was on day {number}." for number in range(count)]
    page = f"""<!doctype html><html><head><meta charset="{encoding}"><title>Buses</title>
        <meta name="author" content="Odalys Fenn"><script>var menu = 1</script>
        <meta property="article:published_time" content="2024-03-04T09:00:00Z"></head><body>
        <nav><a href="/">Home</a><a href="/sport">Sport</a></nav>
        <article><p>{"</p><p>".join(paragraphs)}</p></article><footer>Cookies</footer></body></html>"""
    (record,) = read("a.html", page.encode(encoding))
    assert record.text.splitlines() == paragraphs
    assert record.extra == {
        "title": "Buses",
        "author": "Odalys Fenn",
        "date": "2024-03-04",
        "url": None,
    }


SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Those corrupt</i>
clowns

2
00:01:03,000 --> 00:01:04,000
Out!

3
00:01:05,000 --> 00:01:06,000
Out!
"""
VTT = """WEBVTT

first
00:01.000 --> 00:02.000 align:start
<v Ann>Those <c.red>corrupt</c>&#32;clowns

NOTE check this

second
01:03.000 --> 01:04.000
Out!

01:05.000 --> 01:06.000
Out!
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_subtitles_are_one_text_or_a_text_a_cue(read, name, content, line_end):
    assert read(name, content.replace("\n", line_end)).texts == ["Those corrupt clowns\nOut!\nOut!"]
    assert read(name, lines=True)[1] == Record("2", "Out!", extra={"time": "00:01:03.000"})


def test_rolling_captions_are_not_repeated(read):
    cues = [" \nwake<00:00:01.500><c> up</c>", "wake up\n ", "wake up\nnow<00:00:03.500><c> ok</c>"]
    blocks = [f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues, start=1)]
    assert read("a.vtt", "\n".join(["WEBVTT\n", *blocks])).texts == ["wake up\nnow ok"]


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_a_broken_cue_is_not_dropped_in_silence(read, name, content):
    with pytest.raises(InputError, match="cannot read it as subtitles"):
        read(name, content.replace("01:03", "0x:03"))


@pytest.mark.parametrize("ending", documents.DOCUMENTS)
@pytest.mark.parametrize("content", [b"", b"PK\x03\x04 cut off"])
def test_a_damaged_document_is_named(read, ending, content):
    with pytest.raises(InputError, match=f"a{ending}: "):
        read(f"a{ending}", content)


def test_the_missing_extra_is_named(read, write, monkeypatch):
    monkeypatch.setattr(documents, "find_spec", lambda module: None)
    with pytest.raises(InputError, match=r"pip install '\.\[documents\]'"):
        read("a.pdf", pdf(words("Wake up")))
    write("b.txt", "Out!")
    reading = read(".")
    ((why, (path,)),) = reading.source.inventory.passed_over.items()
    assert (reading.texts, path.name, "[documents]" in why) == (["Out!"], "a.pdf", True)
