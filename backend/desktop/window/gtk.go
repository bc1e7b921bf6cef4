//go:build linux && (desktop || dev) && !bindings

package window

// Wails neither tells where the screens lie nor vets navigation, so both are asked of GTK, on its own thread.

/*
#cgo pkg-config: gtk+-3.0
#cgo webkit2_41 pkg-config: webkit2gtk-4.1
#cgo !webkit2_41 pkg-config: webkit2gtk-4.0
#include <webkit2/webkit2.h>

static void find_view(GtkWidget *widget, gpointer found) {
	if (WEBKIT_IS_WEB_VIEW(widget)) *(GtkWidget **)found = widget;
	else if (GTK_IS_CONTAINER(widget)) gtk_container_foreach(GTK_CONTAINER(widget), find_view, found);
}

static GtkWidget *web_view(void) {
	GtkWidget *found = NULL;
	GList *windows = gtk_window_list_toplevels();
	for (GList *each = windows; each; each = each->next) find_view(each->data, &found);
	g_list_free(windows);
	return found;
}

static gboolean vet(WebKitWebView *view, WebKitPolicyDecision *decision, WebKitPolicyDecisionType type, gpointer unused) {
	if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
	WebKitNavigationAction *action = webkit_navigation_policy_decision_get_navigation_action(WEBKIT_NAVIGATION_POLICY_DECISION(decision));
	if (g_str_has_prefix(webkit_uri_request_get_uri(webkit_navigation_action_get_request(action)), "wails://")) return FALSE;
	webkit_policy_decision_ignore(decision);
	return TRUE;
}

static gboolean start_vetting(gpointer unused) {
	g_signal_connect(web_view(), "decide-policy", G_CALLBACK(vet), NULL);
	return G_SOURCE_REMOVE;
}

static void forbid_navigation(void) { g_idle_add_full(G_PRIORITY_HIGH, start_vetting, NULL, NULL); }

typedef struct { GdkPoint corner, grip; _Bool placed, maximised; } Placing;

static gboolean place(gpointer data) {
	Placing *wanted = data;
	GtkWidget *window = gtk_widget_get_toplevel(web_view());
	GdkRectangle screen, grip = {wanted->grip.x, wanted->grip.y, 1, 1};
	gdk_monitor_get_geometry(gdk_display_get_monitor_at_point(gtk_widget_get_display(window), grip.x, grip.y), &screen); // the nearest
	if (wanted->placed && gdk_rectangle_intersect(&screen, &grip, NULL)) gtk_window_move(GTK_WINDOW(window), wanted->corner.x, wanted->corner.y);
	if (wanted->maximised) gtk_window_maximize(GTK_WINDOW(window));
	return G_SOURCE_REMOVE;
}

// The lower priority puts this after Wails has centred the window.
static void place_later(Placing wanted) {
	Placing *copy = g_new(Placing, 1);
	*copy = wanted;
	g_idle_add_full(G_PRIORITY_DEFAULT_IDLE + 1, place, copy, g_free);
}
*/
import "C"

import (
	"context"
	"os"
	"path/filepath"

	"quorum/backend/config"
)

// forbidNavigation keeps the window on the app's own page, which a content security policy cannot do.
func forbidNavigation() { C.forbid_navigation() }

// firstFolder is where a folder picker opens. GTK's own choice is its list of recent files, from which it takes no typed path.
func firstFolder() string {
	// Wails refuses to open the picker on a link, or on what is no folder.
	home, _ := filepath.EvalSymlinks(os.Getenv("HOME"))
	if info, err := os.Stat(home); err != nil || !info.IsDir() {
		return ""
	}
	return home
}

// placeWindow moves the window to its saved place if a screen is there, and maximises it if it was.
func placeWindow(_ context.Context, saved config.Window) {
	x, y := saved.Place.X, saved.Place.Y
	C.place_later(C.Placing{
		corner: C.GdkPoint{x: C.gint(x), y: C.gint(y)},
		grip:   C.GdkPoint{x: C.gint(x + grip.X), y: C.gint(y + grip.Y)},
		placed: C._Bool(saved.Placed), maximised: C._Bool(saved.Maximised),
	})
}
