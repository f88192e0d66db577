package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// weigh sums the compressed bytes of the page and of the files for which a test holds.
const weigh = `((counts) => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
	.filter((e) => counts(e.name)).reduce((sum, e) => sum + e.encodedBodySize, 0))`

// The files that wait for the first picture.
const late = `/\/lib\/(echarts|temml|Temml|math)|\/js\/(data|access)\//`

func TestPagesAreLightAndCached(t *testing.T) {
	for _, lesson := range lessons(t) {
		b := visit(t, desktop, "/lessons/"+lesson.Slug)
		b.loaded()
		first, whole := eval[int](b, weigh+"((name) => !"+late+".test(name))"), eval[int](b, weigh+"(() => true)")
		t.Logf("%s: %d bytes before the first picture, %d in all", lesson.Slug, first, whole)
		if first > 100_000 || whole > 450_000 {
			t.Errorf("%s: %d bytes before the first picture, %d in all", lesson.Slug, first, whole)
		}
		b.expect(`performance.getEntriesByType("resource").every((e) => e.name.startsWith(location.origin))`)

		b.do(chromedp.Navigate("about:blank"))
		b.open(site + "/lessons/" + lesson.Slug)
		b.loaded()
		b.expect(`performance.getEntriesByType("resource").every((e) => e.transferSize === 0 || e.name.endsWith(".svg"))`)
	}
}
