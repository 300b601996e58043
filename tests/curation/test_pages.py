"""The report and Neo4j Browser, in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from curation.case import PA, annotate
from world import KINASE, A, term

HOSTILE = "</script><img/src=x/onerror=alert(1)>'\"`$&#\\u0027"


@pytest.fixture(scope="module")
def browser(program):
    offline = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=offline)


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1300, "height": 900})
    expect.set_options(timeout=60_000)
    page.set_default_timeout(90_000)
    page.answered, page.alerts = [], []
    page.on("response", lambda response: page.answered.append(response.url))
    page.on("dialog", lambda dialog: (page.alerts.append(dialog.message), dialog.dismiss()))
    yield page
    assert not page.alerts
    page.close()


@pytest.fixture
def hostile(case, write):
    """A seed and an answer have that name."""
    case.load(
        write(
            "odd.obo", "format-version: 1.2", term("GO:0000009", HOSTILE[:38], f"is_a: {KINASE}")
        ),
        write("odd.tsv", ("protein", "term"), (A, "GO:0000009"), (A, "COG0001")),
        write("cog.tsv", ("COG0001", "EH", "An enzyme", "hemL", "", "", "")),
    )
    annotate(case, write, HOSTILE)
    return case


def test_the_report_searches_draws_and_loads_nothing(hostile, page, tmp_path):
    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: errors.append(message.text))
    hostile.report(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("tr.protein b")).to_have_text([HOSTILE, "other"])
    expect(page.locator(".category b")).to_have_text(["E", "H"])
    page.click(".category")
    expect(page.locator("tr.protein")).to_have_count(1)
    page.click(".category")
    page.fill("#search", "PROTEIN kinase")
    expect(page.locator("#count")).to_have_text("1 to 1 of 1")
    page.click("tr.protein")
    page.click(".answer:has-text('protein kinase activity')")
    expect(page.locator("svg g")).to_have_count(3)
    expect(page.locator("svg")).to_contain_text(PA)
    expect(page.locator(".panes")).to_contain_text(HOSTILE[:38])
    assert (errors, page.locator("img").count(), len(page.answered)) == ([], 0, 1)


def test_browser_opens_signed_in_on_an_answers_evidence_in_credos_colours(hostile, page):
    visit = hostile.browse(HOSTILE, KINASE)
    password = hostile.server.home.password
    assert password not in visit.url
    assert visit.page.stat().st_mode & 0o077 == 0
    page.goto(visit.page.as_uri())
    nodes = page.locator("svg g.node")
    expect(nodes).to_have_count(6)
    expect(page.locator("svg g.relationship")).to_have_count(7)
    fills = nodes.locator("circle.b-outline").evaluate_all(
        "all => all.map(c => c.getAttribute('fill'))"
    )
    assert sorted(fills) == ["#4C8EDA"] * 2 + ["#8DCC93"] * 3 + ["#F16667"]
    expect(nodes.filter(has_text="kinase")).to_have_count(2)
    assert password not in page.url
    assert {urlsplit(url).hostname for url in page.answered if url.startswith("http")} == {
        "127.0.0.1"
    }


def test_the_guide_opens_and_a_wrong_password_runs_nothing(case, page):
    visit = case.browse()
    page.goto(f"{case.server.status().site}credo/open.html#%7B%22command%22%3A%22RETURN%201%22%7D")
    expect(page.locator("#said")).to_contain_text("refused")
    assert page.evaluate("localStorage.length") == 0
    page.goto(visit.page.as_uri())
    expect(page.get_by_text("questions to put to it")).to_be_visible()
    page.locator("[data-testid=nextSlide]").first.click()
    expect(page.get_by_text(f"credo cypher {case.library()[0].name}")).to_be_visible()
