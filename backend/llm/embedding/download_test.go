package embedding

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestThePinnedRevisionIsAskedForFirst(t *testing.T) {
	var asked []string
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = append(asked, strings.TrimPrefix(r.URL.Path, modelPath))
		if !strings.Contains(r.URL.Path, "/main/") {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(make([]byte, 1000))
	}))
	defer mirror.Close()
	err := Download(t.Context(), mirror.URL, t.TempDir(), func(int, int) {})
	if !slices.Equal(asked, []string{revision + "/config.json", "main/config.json"}) ||
		!strings.Contains(fmt.Sprint(err), "not the file that was expected") {
		t.Errorf("%v: %v", asked, err)
	}
}
