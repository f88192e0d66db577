package e2e

import "testing"

func TestSharingOffersOnlyThePanelsThatTheRunDraws(t *testing.T) {
	const offered = `$$("[data-choice=panels] input").filter((chip) => chip.parentElement.checkVisibility()).map((chip) => chip.value).join()`
	b := newTab(t, desktop)
	for query, want := range map[string]string{
		"panels=update": ",plane,update,mistakes",
		"features=3":    ",space,update,mistakes",
	} {
		b.open(site + "/lessons/perceptron?" + query)
		b.press("Share")
		b.until(offered+" === %q", want)
	}
}

func TestALessonsTableIsNotTakenForTheUsersOwn(t *testing.T) {
	address, kill, err := startServer("127.0.0.1:0", "-lessons", "../examples/lessons")
	if err != nil {
		t.Fatal(err)
	}
	defer kill()
	b := newTab(t, desktop)
	b.open(address + "/lessons/baking")
	b.loaded()
	b.press("Share")
	b.until(`text("[data-caveats]") === "This address works only on this computer."`)
	b.expect(`$("[data-share]").hidden`)
}
