package llm

import (
	"slices"
	"strings"

	"quorum/backend/base/fault"
)

// Wire is the format that a server speaks.
type Wire string

// The wire formats.
const (
	OpenAIWire    Wire = "openai"
	AnthropicWire Wire = "anthropic"
	OllamaWire    Wire = "ollama"
)

// Provider is a kind of server.
type Provider struct {
	ID, Name string
	Wire     Wire
	BaseURL  string
	// KeyVariables are where its users usually keep a key. A provider with none needs no key.
	KeyVariables []string
	// IsSelfHosted is set for programs that run models on the user's own hardware.
	IsSelfHosted bool
}

// Providers lists those that Quorum can use.
var Providers = []Provider{
	{"anthropic", "Anthropic", AnthropicWire, "https://api.anthropic.com/v1", []string{"ANTHROPIC_API_KEY"}, false},
	{"openai", "OpenAI", OpenAIWire, "https://api.openai.com/v1", []string{"OPENAI_API_KEY"}, false},
	{
		"google",
		"Google",
		OpenAIWire,
		"https://generativelanguage.googleapis.com/v1beta/openai",
		[]string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		false,
	},
	{"xai", "xAI", OpenAIWire, "https://api.x.ai/v1", []string{"XAI_API_KEY"}, false},
	{"groq", "Groq", OpenAIWire, "https://api.groq.com/openai/v1", []string{"GROQ_API_KEY"}, false},
	{"azure", "Azure OpenAI", OpenAIWire, "", []string{"AZURE_OPENAI_API_KEY"}, false},
	{"ollama", "Ollama", OllamaWire, "http://localhost:11434", nil, true},
	{"lm-studio", "LM Studio", OpenAIWire, "http://localhost:1234/v1", nil, true},
	{"openai-compatible", "An OpenAI-compatible server", OpenAIWire, "", nil, false},
}

// ProviderByID finds a provider.
func ProviderByID(id string) (Provider, bool) {
	if at := slices.IndexFunc(Providers, func(p Provider) bool { return p.ID == id }); at >= 0 {
		return Providers[at], true
	}
	return Provider{}, false
}

// Endpoint is a model on a server.
type Endpoint struct {
	Provider
	// Address replaces the provider's BaseURL when it is set.
	Address, Model, Key string
	// KeyProblem is why a stored key could not be looked for.
	KeyProblem    error
	ContextTokens int
	Temperature   float64
	// TakesNoEffort is set for a model that is known not to reason.
	TakesNoEffort bool
}

// MayNeedKey is false for Ollama and LM Studio on this machine.
func (e Endpoint) MayNeedKey() bool {
	_, isLocal := e.Host()
	return !e.IsSelfHosted || !isLocal
}

// Check says which setting is missing before a server can be reached.
func (e Endpoint) Check() error {
	switch {
	case e.URL() == "":
		return fault.New(fault.Invalid, "llm.baseUrl must be set for %s", strings.Replace(e.Name, "An ", "an ", 1))
	case e.Key == "" && len(e.KeyVariables) > 0 && e.Address == "" && e.KeyProblem != nil:
		return fault.New(fault.Unavailable, "%s needs a key, but %s", e.Name, e.keyAdvice())
	case e.Key == "" && len(e.KeyVariables) > 0 && e.Address == "":
		return fault.WithRemedy(fault.New(fault.Invalid, "%s needs a key", e.Name), fault.OpenSettings, e.keyAdvice())
	}
	return nil
}

func (e Endpoint) keyAdvice() string {
	if e.KeyProblem != nil {
		return e.KeyProblem.Error() + ": unlock it, or " + Endpoint{Provider: e.Provider}.keyAdvice()
	}
	if len(e.KeyVariables) == 0 {
		return "set the API key in Settings or with `quorum config --set-key`"
	}
	return "set the API key in Settings, with `quorum config --set-key` or in " + e.KeyVariables[0]
}

// Engine is the name on cards that this endpoint makes.
func (e Endpoint) Engine() string { return e.ID + "/" + e.Model }
