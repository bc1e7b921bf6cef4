package llm

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"path"
	"quorum/backend/base/text"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
)

// URL is the server's base address. People often give only its host, the path of the other format, or a whole request's.
func (e Endpoint) URL() string {
	base, _, _ := strings.Cut(cmp.Or(e.Address, e.BaseURL), "?")
	base = strings.TrimRight(base, "/")
	if e.Wire == OllamaWire {
		return strings.TrimSuffix(strings.TrimSuffix(base, "/v1"), "/api")
	}
	base = strings.TrimSuffix(strings.TrimSuffix(base, "/chat/completions"), "/responses")
	parsed, err := url.Parse(base)
	switch {
	case err != nil || parsed.Host == "":
		return base
	case e.isAzure() && (parsed.Path == "" || parsed.Path == "/openai" || strings.HasPrefix(parsed.Path, "/api/projects/")):
		return parsed.Scheme + "://" + parsed.Host + "/openai/v1"
	case parsed.Path == "":
		return base + "/v1"
	}
	return base
}

var azureAddress = regexp.MustCompile(
	`^https?://[^/]+\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)\b|/openai/deployments/|[?&]api-version=`,
)

func (e Endpoint) isAzure() bool {
	return e.Wire == OpenAIWire && (e.ID == "azure" || azureAddress.MatchString(e.Address))
}

// Deployment is the one that an address of Azure's names, or "".
func (e Endpoint) Deployment() string {
	_, name, _ := strings.Cut(e.URL(), "/openai/deployments/")
	return name
}

// query is that of the address, which goes after each request's path. Azure's deployments need a version, and its v1 takes no dated one.
func (e Endpoint) query() string {
	const usualVersion = "api-version=2024-10-21"
	_, query, _ := strings.Cut(e.Address, "?")
	switch {
	case e.Deployment() != "":
		return cmp.Or(query, usualVersion)
	case e.isAzure() && strings.HasSuffix(e.URL(), "/openai/v1"):
		return ""
	}
	return query
}

// Host is where prompts go first, and whether that is this machine.
func (e Endpoint) Host() (host string, local bool) {
	parsed, err := url.Parse(e.URL())
	if err != nil {
		return "", false
	}
	return parsed.Host, parsed.Hostname() == "localhost" || net.ParseIP(parsed.Hostname()).IsLoopback()
}

// isOnOwnNetwork goes by a private address, or by a name that only a private network has.
func (e Endpoint) isOnOwnNetwork() bool {
	parsed, err := url.Parse(e.URL())
	if err != nil {
		return false
	}
	name := parsed.Hostname()
	if address := net.ParseIP(name); address != nil {
		return address.IsLoopback() || address.IsPrivate()
	}
	return slices.Contains([]string{"", ".local", ".lan", ".internal"}, path.Ext(name))
}

// Whereabouts is where a model runs.
type Whereabouts struct {
	// Destination words where prompts end up.
	Destination string
	// IsFree is set if it runs on the user's own hardware.
	IsFree bool
}

var cloudModel = regexp.MustCompile(`[:-]cloud$`)

// Locate asks Ollama, which passes its cloud models' prompts on. Any other server on loopback but LM Studio may be a proxy.
func (e Endpoint) Locate(ctx context.Context) Whereabouts {
	const longestWait = 2 * time.Second
	host, isLocal := e.Host()
	isKnown, remote := e.IsSelfHosted && e.Wire != OllamaWire, ""
	if e.Wire == OllamaWire {
		ctx, cancel := context.WithTimeout(ctx, longestWait)
		defer cancel()
		listed, _ := listModels(ctx, e) // with no list, nothing is known
		model, isListed := lo.Find(listed, func(m listedModel) bool { return m.Name == e.Model || m.Name == e.Model+":latest" })
		isKnown, remote = isListed, model.RemoteHost
		if cloudModel.MatchString(e.Model) {
			remote = cmp.Or(remote, "Ollama's cloud")
		}
	}
	where := Whereabouts{Destination: cmp.Or(host, "the server that you name"), IsFree: e.IsSelfHosted && remote == "" && e.isOnOwnNetwork()}
	switch {
	case remote != "":
		where.Destination = text.Printable(remote) + ", by way of " + host
	case isLocal && isKnown:
		where.Destination += ", on this machine"
	case isLocal:
		where.Destination += ", which may pass them on"
	}
	return where
}
