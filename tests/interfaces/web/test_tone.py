from lxml import html

from tests.support.store import add_articles
from tests.support.tone import AWARD, FIRE


def test_the_api_judges_a_text_and_corrects_a_stored_article(blank):
    [fire] = add_articles(blank.context, FIRE)
    path = f"/api/articles/{fire}/tone"
    assert blank.post("/api/tone", json=AWARD | {"subject": "Sinar Lirih"}).json()["tone"] == "positif"
    assert blank.post("/api/tone", json={"text": " "}).status_code == 422

    made = blank.post(
        f"{path}/corrections", json={"tone": "neutral", "respondent": "Ani", "subject": "Sinar Lirih"}
    )

    assert made.status_code == 201
    assert blank.get(path, params={"subject": "Sinar Lirih"}).json()["tone"] == "netral"
    assert blank.delete(f"{path}/corrections/{made.json()['id']}").json()["undone_at"]
    assert blank.get(path, params={"subject": "Sinar Lirih"}).json()["tone"] == "negatif"
    assert blank.get("/api/counts?by=tone").json()["groups"] == {"negatif": 1}
    assert blank.get("/api/articles?tone=senang").status_code == 422
    assert blank.get("/api/articles/99/tone/corrections").status_code == 404


def test_the_page_corrects_a_tone_and_undoes_that(blank):
    [fire] = add_articles(blank.context, FIRE)
    form = {"respondent": "Ani", "tone": "positif"}

    def badges():
        return html.fromstring(blank.get("/").text).xpath("//article//a[@title='Tone']/text()")

    blank.post(f"/articles/{fire}/tone", data=form)
    reply = blank.post(f"/articles/{fire}/tone", data=form | {"subject": "<b>Lirih"}, follow_redirects=True)

    assert badges() == ["Positive"]
    page = html.fromstring(reply.text)
    assert "Ani set the tone towards <b>Lirih to positive." in page.text_content()
    blank.post(page.xpath("//*[@id='tone']//form[contains(@action, 'undo')]/@action")[0])
    assert badges() == ["Negative"]
