package runfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"

	"github.com/hyperplane/hyperplane/experiment"
	"github.com/hyperplane/hyperplane/internal/limits"
	"github.com/hyperplane/hyperplane/player"
)

// fields returns the fields that hold the lesson's setting of the same name.
func (f *File) fields() map[string]any {
	return map[string]any{
		"data": &f.Data, "hidden": &f.Hidden, "activation": &f.Activation, "loss": &f.Loss, "optimizer": &f.Optimizer,
		"rate": &f.Rate, "batch": &f.Batch, "l1": &f.L1, "l2": &f.L2, "shuffle": &f.Shuffle, "seed": &f.Seed,
	}
}

// Save returns the run file of what a player shows, in a part of a lesson, counted from 1.
// It holds every setting, so it does not depend on the defaults.
func Save(lesson string, part int, p *player.Player) ([]byte, error) {
	run := p.Run()
	snapshot, err := p.Snapshot()
	if err != nil {
		return nil, err
	}
	f := &File{
		Version: new(float64(Version)), Model: p.Stage().Model, Lesson: lesson, Part: new(float64(part)),
		Settings: map[string]string{}, Snapshot: snapshot,
	}
	fields := f.fields()
	if f.Model == "" {
		clear(fields)
	}
	for name, value := range run.Settings {
		switch field := fields[name].(type) {
		case **Data:
			*field = &Data{Name: value.Text}
		case **[]float64:
			*field = new(append([]float64{}, value.Numbers...))
		case **string:
			*field = &value.Text
		case **float64:
			*field = &value.Numbers[0]
		case **bool:
			*field = new(run.Settings.On(name))
		default:
			f.Settings[name] = value.Text
		}
	}
	if file := run.Settings.File(); file != nil {
		f.Attached = &Attached{file.Name, file.Bytes}
	}
	for _, edit := range run.Edits {
		f.Edits = append(f.Edits, edit.String())
	}
	return json.Marshal(f)
}

// Slug returns the lesson in which the file opens.
func (f *File) Slug() string {
	if f.isWorkedExample() {
		return workedExampleSlug
	}
	return cmp.Or(f.Lesson, f.Model)
}

// Run returns the run that a file describes on its lesson's stage.
func (f *File) Run(stage *player.Stage) (player.Run, error) {
	if f.Lesson == "" && (f.Weights != nil || f.hasSamples()) {
		return f.runByGestures(stage)
	}
	if f.Model != stage.Model && f.Model != "" {
		return player.Run{}, fmt.Errorf("model %s does not go with lesson %s", limits.Quote(f.Model), stage.Slug)
	}
	query, allowed := url.Values{"edit": f.Edits}, []string{"lesson", "part", "settings", "edits", "snapshot", "epochs"}
	if stage.Control(player.FileSetting) != nil {
		allowed = append(allowed, "attached")
	}
	if len(f.Edits) == 0 {
		delete(query, "edit")
	}
	// A file that names no lesson means what it means to the train command.
	for name, text := range map[string]string{"bias": "on", "seed": player.Join(experiment.Seed)} {
		if f.Lesson == "" && stage.Control(name) != nil {
			query.Set(name, text)
		}
	}
	if f.Lesson == "" && f.Model == "adaline" {
		query.Set("descent", "sample")
		query.Set("batch", player.Join(experiment.PlaneNetwork.Batch))
		query.Set("rate", player.Join(adalineRate))
	}
	for name, text := range f.Settings {
		if stage.Control(name) == nil {
			return player.Run{}, fmt.Errorf("settings has an unknown field, %s", limits.Quote(name))
		}
		query.Set(name, text)
	}
	for name, field := range f.fields() {
		if text, given := settingText(field); given && stage.Control(name) != nil {
			query.Set(name, text)
			allowed = append(allowed, name)
		}
	}
	if f.hasSamples() {
		return player.Run{}, errors.New("a file that names a lesson takes data by name: leave out lesson, or x and y")
	}
	if err := f.refuseAllBut("is not a setting of lesson "+stage.Slug+": run this file with hyperplane train, without a lesson", allowed...); err != nil {
		return player.Run{}, err
	}
	run, err := stage.Amend(player.Run{Settings: stage.Defaults()}, query)
	if f.Attached != nil {
		run.Settings = run.Settings.WithFile(player.NewFile(f.Attached.Name, f.Attached.Content))
	}
	if f.Snapshot != nil {
		run.Step, run.Snapshot = f.Snapshot.Step, f.Snapshot
		err = errors.Join(err, player.StepControl.Range.Check("snapshot.step", float64(run.Step)))
	}
	return run, err
}

func settingText(field any) (text string, given bool) {
	switch field := field.(type) {
	case **Data:
		if *field != nil {
			return (*field).Name, true
		}
	case **[]float64:
		if *field != nil {
			return player.Join(**field...), true
		}
	case **string:
		if *field != nil {
			return **field, true
		}
	case **float64:
		if *field != nil {
			return player.Join(**field), true
		}
	case **bool:
		if *field != nil {
			return strconv.FormatBool(**field), true
		}
	}
	return "", false
}

// Play takes a lesson's run to its step, then on until the given number of epochs
// are complete in all, if that is not nil, and reports it.
func Play(stage *player.Stage, run player.Run, epochs *float64, progress Progress) (experiment.Result, error) {
	if run.Settings.Lacks() != "" {
		return experiment.Result{}, errors.New("this run uses a file that is not in it: save its run file from the page, and train that")
	}
	var c checker
	wanted := int(c.number("epochs", epochs, 0))
	p, err := player.Reach(stage, run)
	if c.fail(err); c.err != nil {
		return experiment.Result{}, c.err
	}
	if model, ok := p.Sim().(experiment.Reporter); epochs != nil && !ok {
		return experiment.Result{}, fmt.Errorf("epochs does not apply to lesson %s", stage.Slug)
	} else if epochs != nil && model.Epochs() > wanted {
		return experiment.Result{}, fmt.Errorf("epochs must be at least the %d that the snapshot has done, not %d", model.Epochs(), wanted)
	}
	for epochs != nil && !p.Done() && p.Sim().(experiment.Reporter).Epochs() < wanted {
		p.Forward()
		if err := p.Work(player.Unlimited{}); err != nil {
			return experiment.Result{}, err
		}
		progress(p.Sim().(experiment.Reporter).Epochs(), wanted)
	}
	if p.Diverged() {
		return experiment.Result{}, diverged(p.Step() + 1)
	}

	result := experiment.Result{Epochs: p.Step()}
	if model, ok := p.Sim().(experiment.Reporter); ok {
		result = model.Report()
	}
	result.Step, result.Measures = new(p.Step()), p.Show().Measures
	for name, value := range result.Measures {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			delete(result.Measures, name)
		}
	}
	return result, nil
}
