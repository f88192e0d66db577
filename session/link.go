package session

import (
	"errors"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
)

// Link is what the query of a lesson's address says.
type Link struct {
	Run    player.Run
	Page   player.Settings // the values of [PageControls]
	Packed *Packed         // if the link holds its file
}

// Packed is a file, and its text in a link.
type Packed struct {
	file *player.File
	text string
}

func (l Link) holdsFile() bool { return l.Packed != nil && l.Packed.file == l.Run.Settings.File() }

// SpeedControl is how fast to play.
var SpeedControl = player.Control{
	Name: "speed", Label: "Speed", Help: "How fast to play, as a multiple of the usual pace.", Kind: player.Choice, Default: "1",
	Options: []player.Option{
		{Value: "0.1", Label: "0.1×"}, {Value: "0.25", Label: "0.25×"}, {Value: "0.5", Label: "0.5×"},
		{Value: "1", Label: "1×"}, {Value: "2", Label: "2×"}, {Value: "5", Label: "5×"}, {Value: "20", Label: "20×"},
		{Value: "100", Label: "100×"}, {Value: "max", Label: "Flat out"},
	},
}

// ThemeControl is the look of a page.
var ThemeControl = player.Control{
	Name: "theme", Label: "Theme", Help: "The colours and the size of type.", Kind: player.Choice, Default: "auto",
	Options: []player.Option{
		{Value: "auto", Label: "Automatic"}, {Value: "light", Label: "Light"},
		{Value: "dark", Label: "Dark"}, {Value: "projector", Label: "Projector"},
	},
}

// GuideControl is whether a page has the guide.
var GuideControl = player.Control{
	Name: "guide", Label: "Guide", Help: "Whether the guide shows. Left alone, a lesson's page has it and an embed does not.",
	Kind: player.Choice, Default: "auto",
	Options: []player.Option{{Value: "auto", Label: "In the link only"}, {Value: "on", Label: "In the embed too"}, {Value: "off", Label: "None"}},
}

// NoControls is the value of the setting "controls" that leaves only the pictures and the transport.
const NoControls = "none"

// PageControls returns the settings of a link that are about the page and not the run.
func PageControls(lesson *player.Lesson) []player.Control {
	panels := player.Control{Name: "panels", Help: "The panels to show, in place of the part's own.", Kind: player.Choices}
	for _, panel := range lesson.Stage.Panels {
		panels.Options = append(panels.Options, player.Option{Value: panel.ID})
	}
	controls := player.Control{
		Name: "controls", Help: "The controls on show, in place of the part's own.", Kind: player.Choices,
		Options: []player.Option{{Value: NoControls, Label: "None"}},
	}
	for _, c := range lesson.Stage.Controls {
		if c.Widget != player.Unseen {
			controls.Options = append(controls.Options, player.Option{Value: c.Name, Label: c.Label})
		}
	}
	return []player.Control{
		{
			Name: "part", Help: "The part of the guide. Its settings apply unless the link gives others.",
			Default: "1", Range: limits.Range{Min: 1, Max: float64(len(lesson.Parts)), Whole: true},
		},
		panels, controls, GuideControl, SpeedControl, ThemeControl,
		{Name: "autoplay", Help: "Starts playing at once.", Kind: player.Toggle, Default: "off"},
	}
}

func pageStage(lesson *player.Lesson) *player.Stage {
	return &player.Stage{Controls: PageControls(lesson)}
}

// ParseLink reads a query. It skips what is wrong, and reports that in its error.
func ParseLink(lesson *player.Lesson, rawQuery string) (Link, error) {
	query, queryErr := url.ParseQuery(rawQuery)
	// The library reads nothing of a query with thousands of parameters, and does not say which they are.
	if queryErr != nil && strings.Count(rawQuery, "edit=") > limits.Edits {
		queryErr = player.ErrTooManyEdits
	} else if queryErr != nil {
		queryErr = errors.New("the address is damaged: " + queryErr.Error())
	}
	attached := query.Get(attachedParameter)
	delete(query, attachedParameter)
	page, pageQuery := pageStage(lesson), url.Values{}
	for name, values := range query {
		if page.Control(name) != nil {
			pageQuery[name] = values
		}
		if page.Control(name) != nil || addedByOthers(name) {
			delete(query, name)
		}
	}
	shown, pageErr := page.Amend(player.Run{Settings: page.Defaults()}, pageQuery)
	run, runErr := lesson.Stage.Amend(lesson.Parts[shown.Settings.Int("part")-1].Run, query)
	link := Link{Run: run, Page: shown.Settings}
	if attached != "" && lesson.Stage.Control(player.FileSetting) != nil {
		file, err := unpack(attached)
		if runErr = errors.Join(runErr, err); err == nil {
			link.Run.Settings, link.Packed = run.Settings.WithFile(file), &Packed{file, attached}
		}
	}
	return link, errors.Join(queryErr, pageErr, runErr)
}

// addedByOthers reports whether mail and social sites add this to every link that they pass on.
func addedByOthers(name string) bool {
	return strings.HasPrefix(name, "utm_") || slices.Contains([]string{"fbclid", "gclid", "msclkid", "mc_cid", "mc_eid"}, name)
}

// Part returns the part of the guide that the link names.
func (l Link) Part(lesson *player.Lesson) *player.Part { return &lesson.Parts[l.Page.Int("part")-1] }

// Shows reports whether the link's page has a panel.
func (l Link) Shows(lesson *player.Lesson, panel string) bool {
	panels := l.Page.Chosen("panels")
	if len(panels) == 0 {
		panels = l.Part(lesson).Panels
	}
	return len(panels) == 0 || slices.Contains(panels, panel)
}

// Guided reports whether the link's page, or its embed, has the guide.
func (l Link) Guided(embedded bool) bool {
	choice := l.Page.Text("guide")
	return choice == "on" || choice == "auto" && !embedded
}

func (l Link) speed() float64 {
	speed, err := strconv.ParseFloat(l.Page.Text("speed"), 64)
	if err != nil {
		return math.Inf(1)
	}
	return speed
}

// query writes the link without its step, and its edits apart.
func (l Link) query(lesson *player.Lesson) (settings, edits string) {
	page, part := pageStage(lesson), l.Part(lesson)
	// What differs from the defaults is written even if the part sets it, so that the link outlives a change of the guide.
	settings = join(page.SettingsQuery(l.Page, page.Defaults()),
		lesson.Stage.SettingsQuery(l.Run.Settings, lesson.Stage.Defaults(), part.Run.Settings))
	if l.holdsFile() {
		settings = join(settings, attachedParameter+"="+l.Packed.text)
	}
	if len(l.Run.Edits) == 0 && len(part.Run.Edits) > 0 {
		return settings, "edit="
	}
	return settings, player.EditsQuery(l.Run.Edits)
}

func join(queries ...string) string {
	return strings.Join(slices.DeleteFunc(queries, func(q string) bool { return q == "" }), "&")
}
