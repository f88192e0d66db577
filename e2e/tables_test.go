package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

const markup = "<img src=x onerror=alert(1)>"

// stored holds once the browser has finished keeping a file.
const stored = `(await indexedDB.databases()).length && await new Promise((resolve) => {
	indexedDB.open("hyperplane").onsuccess = ({ target: { result } }) => {
		result.transaction("files").objectStore("files").count().onsuccess = ({ target }) => resolve(target.result);
	};
})`

// ownTable is as a German spreadsheet saves it.
func ownTable() string {
	text := "Messungen\r\n\r\nid;Länge;" + markup + ";Farbe;Art\r\n"
	for i := range 60 {
		text += fmt.Sprintf("%d;%d,5;%d,25;%s;%s\r\n", i, 1000+i, i%7, []string{"rot", "blau"}[i%2], []string{markup, "=1+1"}[i/30])
	}
	return text + "60;;1,5;rot;=1+1\r\n"
}

func (b tab) pick(content string) {
	b.t.Helper()
	name := filepath.Join(b.t.TempDir(), "mine.csv")
	b.check(os.WriteFile(name, []byte(content), 0o600))
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[data-table-file]"), []string{name}))
}

func (b tab) useOwnTable() {
	b.t.Helper()
	b.loaded()
	b.click("[name=data][value=file]")
	b.until(`$("dialog[open]")`)
	b.pick(ownTable())
	b.until(`text("[data-summary]").includes("60 rows will be used, with 3 inputs and 2 classes")`)
	b.screenshot("own-data")
	b.click("[data-use]")
	b.until(`!$("dialog[open]") && location.search.includes("file=")`)
}

func TestATableIsPreviewedLearnedAndKept(t *testing.T) {
	address, kill, err := startServer("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { kill() }()
	b := newTab(t, desktop)
	b.open(address + "/lessons/mlp?confusion=on&speed=5")
	b.useOwnTable()
	b.until(`text(".legend").includes(%q) && text(".tally").includes(%[1]q) && text(".note").includes("1 incomplete row")`, markup)
	b.expect(`!$("img") && location.search.length < 100`)
	b.press("Play")
	b.until("step() > 5")

	b.whole()
	kill()
	b.until(`alerted().includes("Reconnecting")`)
	if _, kill, err = startServer(strings.TrimPrefix(address, "http://")); err != nil {
		t.Fatal(err)
	}
	b.until("!alerted() && step() > %d", eval[int](b, "step()")+5)
	step := b.pause()
	want, link := b.numbers(), eval[string](b, "location.href")
	b.do(chromedp.Reload())
	if b.until("step() === %d", step); b.numbers() != want {
		t.Error("a reload gave other numbers")
	}

	// Another browser has no copy, and asks for it.
	other := newTab(t, desktop)
	other.do(chromedp.Navigate(link))
	other.until(`text("[data-offer]") === "Choose the file"`)
	other.pick(ownTable())
	if other.until("step() === %d && !alerted()", step); other.numbers() != want {
		t.Error("the link and the file gave other numbers")
	}

	b.click("[data-to-exports]")
	file := b.download(".sheet-foot [data-save]")
	third := visit(t, desktop, "/lessons/mlp")
	third.do(chromedp.SetUploadFiles(chromedp.CSS("[data-file]"), []string{file}))
	third.until(`step() === %d && location.search.includes("step")`, step)
	third.until(stored)
	third.do(chromedp.Reload())
	if third.until("step() === %d", step); third.numbers() != want {
		t.Error("the run file gave other numbers")
	}
	if output, err := exec.Command(program, "train", file).Output(); err != nil || !strings.Contains(string(output), `"rows_left_out":1`) {
		t.Errorf("train: %v", err)
	}
}

func TestATableIsPastedOrDroppedAndABadOneExplained(t *testing.T) {
	b := visit(t, desktop, "/lessons/perceptron?step=2")
	b.loaded()
	eval[bool](b, `(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "a\tb\n1.5\tx\n2.5\ty\n3.5\tx\nfour\ty\n");
		return document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
	})()`)
	b.until(`alerted().includes('row 5, column "a": "four" is not a number') && $("[data-use]").disabled && step() === 2`)
	eval[bool](b, fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], "dropped.csv"));
		return document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
	})()`, ownTable()))
	b.until(`!alerted() && text("#table-title").startsWith("dropped.csv: 61 rows")`)
	b.click(`thead input[value="2"]`)
	b.until(`text("[data-summary]").includes("61 rows will be used, with 2 inputs")`)
	b.click("[data-use]")
	b.until(`location.search.includes("inputs=3,4") && step() === 0`)
}

func TestEveryKindOfPanelSavesAsAPicture(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?step=60")
	b.loaded()
	b.click("[data-to-exports]")
	for i := range eval[int](b, `$$("[data-pictures] button").length`) {
		file, err := os.ReadFile(b.download(fmt.Sprintf("[data-pictures] button:nth-child(%d)", i+1)))
		b.check(err)
		picture, err := png.Decode(bytes.NewReader(file))
		b.check(err)
		size, inked := picture.Bounds().Size(), 0
		for pixel := range size.X * size.Y {
			if red, _, _, _ := picture.At(pixel%size.X, pixel/size.X).RGBA(); red < 0xc000 {
				inked++
			}
		}
		if size.X < 1920 && size.Y < 1080 || inked < 5000 {
			t.Errorf("picture %d is %v, with %d dark pixels", i+1, size, inked)
		}
		if *screenshots != "" {
			b.check(os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("export-%d.png", i+1)), file, 0o600))
		}
	}
	predictions, err := os.ReadFile(b.download("[data-export=predictions]"))
	if b.check(err); !strings.HasPrefix(string(predictions), "\ufeffrow,part,x₁,x₂,t,predicted") {
		t.Errorf("the predictions start %.40q", predictions)
	}
}

func TestARunIsPinnedAndAWeightEdited(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp?hidden=2&step=30")
	b.loaded()
	b.click(".pin:not(.to-numbers)")
	b.choose("#control-activation", "relu")
	b.until(`step() === 0 && text(".pinned").includes("(activation tanh): train 0.")`)
	b.click(".formula .term")
	b.fill("#control-weight", "2,5")
	b.until(`location.search.includes("edit=0:weight:2,0,2,2.5") && text(".formula .term").startsWith("2.50")`)
}
