package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

// faint lists the theme's colours that fall short of WCAG's contrast: 4.5 for what may be text, and 3 for axes.
// No checker of pages sees what is written on a canvas.
const faint = `(() => {
	const [probe, ctx] = [document.body.appendChild(document.createElement("i")), new OffscreenCanvas(1, 1).getContext("2d")];
	const luminance = (name) => {
		for (const layer of ["panel", name]) {
			probe.style.color = "var(--" + layer + ", transparent)";
			ctx.fillStyle = getComputedStyle(probe).color;
			ctx.fillRect(0, 0, 1, 1);
		}
		const [r, g, b] = [...ctx.getImageData(0, 0, 1, 1).data].map((c) => c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4);
		return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
	};
	const short = (least, colours, grounds) => colours.flatMap((colour) => grounds.flatMap((ground) => {
		const ratio = luminance(colour) / luminance(ground);
		return Math.max(ratio, 1 / ratio) < least ? [colour + " on " + ground] : [];
	}));
	const inks = ["ink", "muted", "positive", "negative", "weight", "input", "error", "gold", "pink", "cyan"];
	return [...short(4.5, inks, ["panel", "paper", "lit"]), ...short(3, ["axis"], ["panel", "paper"])];
})()`

func TestEveryThemesColoursStandOut(t *testing.T) {
	b := visit(t, desktop, "/lessons/vectors")
	for _, theme := range []string{"light", "dark", "projector"} {
		b.choose("#theme", theme)
		if found := eval[[]string](b, faint); len(found) > 0 {
			t.Errorf("%s: %q", theme, found)
		}
	}
}

func TestLinesDifferByMoreThanColour(t *testing.T) {
	for path, panels := range map[string]string{"gates?part=4&step=20": ".plane", "rnn?part=5&step=20": ".chart", "activations?part=2": "[data-panel=slopes]"} {
		b := visit(t, desktop, "/lessons/"+path)
		b.loaded()
		b.until(`$$(%q).filter((panel) => !panel.hidden).every((panel) => {
			const looks = [...panel.querySelectorAll(".legend .swatch")].map((swatch) => swatch.classList + swatch.innerHTML);
			return looks.length >= 3 && new Set(looks).size === looks.length;
		}) && $(%q)`, panels, panels+":not([hidden])")
	}
}

// hatched is the share of a panel's pixels that lie on a fine stripe, rising to the right, in one half of its picture.
const hatched = `((panel, half) => {
	const canvas = $("[data-panel=" + panel + "] canvas");
	const [width, height] = [canvas.width >> 1, canvas.height];
	const {data} = canvas.getContext("2d").getImageData(half * width, 0, width, height);
	const grey = (x, y, i = 4 * (y * width + x)) => 255 - (255 - (data[i] + data[i + 1] + data[i + 2]) / 3) * data[i + 3] / 255;
	let count = 0;
	for (let y = 3; y < height - 3; y++) for (let x = 3; x < width - 3; x++) {
		const differs = (dx, dy) => Math.abs(grey(x + dx, y + dy) - grey(x, y)) > 5;
		if (differs(2, 0) && differs(-2, 0) && !differs(3, -3) && !differs(-3, 3)) count++;
	}
	return count / (width * height);
})`

func TestTheNegativeSideIsHatched(t *testing.T) {
	// In each of these the left of the picture is negative.
	for path, panel := range map[string]string{"perceptron?step=2": "plane", "mlp?data=slope&step=20": "surface"} {
		b := visit(t, desktop, "/lessons/"+path)
		b.loaded()
		b.until(`%[1]s(%[2]q, 0) > 0.02 && %[1]s(%[2]q, 0) > 2 * %[1]s(%[2]q, 1)`, hatched, panel)
	}
}

func TestPicturesFollowTheReadersSizeOfType(t *testing.T) {
	b := newTab(t, desktop)
	call(b, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &page.FontSizes{Standard: 32}})
	b.open(site + "/lessons/perceptron")
	b.loaded()
	b.expect(`getComputedStyle(document.body).fontSize === "32px" && parseFloat($(".plane canvas").getContext("2d").font.match(/\d+px/)) > 20`)
	b.expect(`document.documentElement.scrollWidth <= innerWidth`)
}

func TestTheHomePageStaysStillForThoseWhoAsk(t *testing.T) {
	b := newTab(t, desktop)
	call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	b.open(site + "/")
	// The answer to a later command comes after that to any Play.
	b.run(`import($("script[src$='js/main.js']").src).then(({run}) => { window.run = run; run.send({op: "step"}); })`)
	b.until(`step() > 0 && run.settled`)
	b.expect(`step() === 1 && !run.pinned.status.playing`)
}

func TestTheKeyboardSkipsToTheStageAndSelectsATerm(t *testing.T) {
	b := visit(t, desktop, "/lessons/mlp")
	b.loaded()
	b.keys(kb.Tab + kb.Enter + kb.Tab)
	b.expect(`document.activeElement.closest("[data-stage]") && !$(".term.lit")`)
	b.run(`$(".formula button[aria-pressed]").focus()`)
	b.keys(kb.Enter)
	b.until(`$(".term.lit.focused") && document.activeElement.ariaPressed === "true"`)
}
