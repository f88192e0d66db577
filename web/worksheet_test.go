package web

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hyperplane/hyperplane/relay"

	"github.com/hyperplane/hyperplane/guide"
)

func TestWorksheetHasBlanksAndItsKeyHasAnswers(t *testing.T) {
	course, err := guide.Load()
	if err != nil {
		t.Fatal(err)
	}
	server := New(course, new(relay.Relay), slog.New(slog.DiscardHandler))
	for _, c := range []struct {
		path       string
		status     int
		has, lacks string
	}{
		{"backprop/worksheet", http.StatusOK, "0.45", "0.358916"},
		{"backprop/worksheet?key=on", http.StatusOK, "0.358916", "key=on"},
		{"backprop/worksheet?step=9", http.StatusOK, "0.3589165", "0.358916<"},
		{"backprop/worksheet?seed=7", http.StatusOK, "worksheet?seed=7&amp;key=on", "0.45"},
		{"backprop/worksheet?seed=7&key=on", http.StatusOK, "Seed 7", "0.358916"},
		{"backprop/worksheet?rate=abc", http.StatusBadRequest, "rate must be", "Given"},
		{"backprop/worksheet?key=maybe", http.StatusBadRequest, "key must be", "Given"},
		{"backprop/worksheet?step=999999999", http.StatusBadRequest, "step must be", "Given"},
		{"backprop/worksheet?file=0123456789abcdef0123", http.StatusBadRequest, "needs a file", "Given"},
		{"vectors/worksheet", http.StatusNotFound, "no page", "Given"},
		{"backprop", http.StatusOK, "lessons/backprop/worksheet", "Given"},
	} {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/lessons/"+c.path, nil))
		if page := w.Body.String(); w.Code != c.status || !strings.Contains(page, c.has) || strings.Contains(page, c.lacks) {
			t.Errorf("%s: status %d; want %d, with %q and without %q", c.path, w.Code, c.status, c.has, c.lacks)
		}
	}
	if server.cores.taken() != 0 {
		t.Error("a worksheet kept its core")
	}
}
