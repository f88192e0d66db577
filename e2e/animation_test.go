//go:build animation

package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// heldClock lets the recording move the page's time, so a slow machine records the same glides as a fast one.
const heldClock = `var clock = 0; performance.now = () => clock;`

// TestRecordTheAnimation writes the README's animation: "make animation" runs it.
func TestRecordTheAnimation(t *testing.T) {
	r := recording{tab: newTab(t, size{960, 540})}
	r.inject(heldClock)

	r.open(site + "/embed/perceptron?theme=light&controls=none")
	r.shoot(1000, 700)
	for range 4 {
		r.obey(`{op: "skip"}`)
		for range 6 {
			r.shoot(90, 80)
		}
		r.shoot(1000, 1000)
	}

	r.open(site + "/embed/mlp?theme=light&controls=none&data=spiral&hidden=8,8&step=700")
	r.obey(`{op: "seek", step: 0}`)
	r.shoot(1000, 600)
	for epoch := 200; epoch < 560; epoch += 40 {
		r.obey(fmt.Sprintf(`{op: "seek", step: %d}`, epoch))
		r.shoot(1000, 320)
	}
	r.obey(`{op: "seek", step: 700}`)
	r.shoot(1000, 2200)

	var file bytes.Buffer
	r.check(gif.EncodeAll(&file, r.gif()))
	if file.Len() > 750_000 {
		t.Fatalf("the animation has %d bytes", file.Len())
	}
	r.check(os.WriteFile("../docs/hyperplane.gif", file.Bytes(), 0o644))
}

type recording struct {
	tab
	shots  []*image.RGBA
	delays []int // in hundredths of a second
}

// obey sends a command, and waits for its frame.
func (r *recording) obey(command string) {
	eval[bool](r.tab, `import($("script[src$='js/main.js']").src).then(({run}) =>
		new Promise((done) => (run.on("frame", () => run.settled && done(true)), run.send(`+command+`))))`)
	if alert := eval[string](r.tab, "alerted().trim()"); alert != "" {
		r.t.Fatal(alert)
	}
}

// shoot lets some milliseconds pass in the page, and takes a picture that will show for some more.
func (r *recording) shoot(pass, show int) {
	r.loaded()
	eval[int](r.tab, fmt.Sprint("clock += ", pass))
	r.loaded()
	encoded, err := chromedp.Run(r.ctx, chromedp.CaptureScreenshot())
	r.check(err)
	picture, err := png.Decode(bytes.NewReader(encoded))
	r.check(err)
	shot := image.NewRGBA(picture.Bounds())
	draw.Draw(shot, shot.Rect, picture, image.Point{}, draw.Src)
	r.shots, r.delays = append(r.shots, shot), append(r.delays, show/10)
}

// gif leaves clear each pixel that has not changed, which is what keeps the file small.
func (r *recording) gif() *gif.GIF {
	palette := commonColours(r.shots)
	withClear := append(slices.Clone(palette), color.Transparent)
	bounds := r.shots[0].Rect
	film := &gif.GIF{Delay: r.delays, Config: image.Config{ColorModel: withClear, Width: bounds.Dx(), Height: bounds.Dy()}}
	var before []uint8
	for _, shot := range r.shots {
		picture := image.NewPaletted(bounds, palette)
		draw.Draw(picture, bounds, shot, image.Point{}, draw.Src)
		whole := slices.Clone(picture.Pix)
		for i := range before {
			if whole[i] == before[i] {
				picture.Pix[i] = uint8(len(palette))
			}
		}
		picture.Palette, before = withClear, whole
		film.Image, film.Disposal = append(film.Image, picture), append(film.Disposal, gif.DisposalNone)
	}
	return film
}

// commonColours picks the commonest colours, skipping those too like an earlier one. The rarer, the more it must differ.
func commonColours(shots []*image.RGBA) color.Palette {
	counts := map[color.RGBA]int{}
	for _, shot := range shots {
		for pixel := range slices.Chunk(shot.Pix, 4) {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 255}]++
		}
	}
	distance := func(a, b color.RGBA) int {
		r, g, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
		return r*r + g*g + blue*blue
	}
	var palette color.Palette
	for rank, c := range slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int { return cmp.Compare(counts[b], counts[a]) }) {
		if rank == 0 || len(palette) < 255 && distance(c, palette.Convert(c).(color.RGBA)) > min(20+rank/10, 500) {
			palette = append(palette, c)
		}
	}
	return palette
}
