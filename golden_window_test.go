package main

import (
	"encoding/json"
	"log/slog"
	"reflect"
	"strings"
	"time"

	"quorum/backend/desktop"
)

// callWindow takes "open", "close", or a binding's method with its arguments as JSON. It calls that as the page would.
func (w *goldenWorld) callWindow(call string) string {
	if w.session == nil {
		env := w.env
		env.Log = slog.New(slog.DiscardHandler)
		w.session = desktop.NewSession(w.t.Context(), env)
		w.session.Start(quietHost{})
	}
	name, arguments, _ := strings.Cut(call, " ")
	switch name {
	case "open":
		w.openAndWait()
		return ""
	case "close":
		check(w.t, w.session.Close())
		w.session = nil
		return ""
	}
	method := w.boundMethod(name)
	var encoded []json.RawMessage
	check(w.t, json.Unmarshal([]byte("["+arguments+"]"), &encoded))
	values := make([]reflect.Value, len(encoded))
	for i, argument := range encoded {
		values[i] = reflect.New(method.Type().In(i)).Elem()
		check(w.t, json.Unmarshal(argument, values[i].Addr().Interface()))
	}
	results := method.Call(values)
	if err, failed := results[len(results)-1].Interface().(error); failed {
		return "[error] " + err.Error() + "\n"
	}
	if len(results) == 1 {
		return ""
	}
	result, err := json.Marshal(results[0].Interface())
	check(w.t, err)
	return string(result) + "\n"
}

func (w *goldenWorld) boundMethod(name string) reflect.Value {
	typeName, method, _ := strings.Cut(name, ".")
	for _, binding := range bind(w.session, "") {
		if reflect.TypeOf(binding).Elem().Name() == typeName {
			return reflect.ValueOf(binding).MethodByName(method)
		}
	}
	w.t.Fatalf("there is no binding %s", name)
	return reflect.Value{}
}

func (w *goldenWorld) openAndWait() {
	_, err := w.session.Open(".")
	check(w.t, err)
	workspace, err := w.session.Workspace()
	check(w.t, err)
	for {
		status := workspace.Status()
		if status.Problem != "" || status.Progress.Total > 0 && !status.Progress.Running {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// quietHost answers every picker with a place beside the repository.
type quietHost struct{}

func (quietHost) Changed()                                    {}
func (quietHost) Copy(string) error                           { return nil }
func (quietHost) PickFile(desktop.Picker) (string, error)     { return "", nil }
func (quietHost) PickFolder(desktop.Picker) (string, error)   { return "../picked", nil }
func (quietHost) PickSavePath(_, name string) (string, error) { return "../saved/" + name, nil }
