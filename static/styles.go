package static

import "sync"

// StylesName is the name under which [Styles] is served.
const StylesName = "css/all.css"

// sheets are the styles that every page needs, in the order of their cascade.
var sheets = []string{
	"theme", "page", "header", "menus", "course", "home",
	"transport", "views", "stage", "matrix", "picks", "access", "controls", "table", "guide", "small", "chosen",
}

// Styles returns the style sheets of every page as one file, which compresses far better than they do apart.
var Styles = sync.OnceValue(func() File {
	var joined []byte
	for _, sheet := range sheets {
		file, _ := Find("css/" + sheet + ".css")
		joined = append(joined, file.Bytes...)
	}
	return File{Type: types[".css"], Bytes: joined, Gzipped: sync.OnceValue(func() []byte { return Compress(joined) })}
})
