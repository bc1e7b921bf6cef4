package card

import (
	"math"
	"slices"
	"strconv"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
)

// Role identifies a reviewer.
type Role string

// The five reviewers.
const (
	Analyst   Role = "business-analyst"
	SDET      Role = "sdet"
	Author    Role = "developer-author"
	Architect Role = "senior-architect"
	Peer      Role = "developer-reviewer"
)

// Roles lists the reviewers in the order in which their values are summed.
var Roles = [5]Role{Analyst, SDET, Author, Architect, Peer}

var roleNames = map[Role]string{
	Analyst: "Business Analyst", SDET: "SDET (Test Automation Engineer)", Author: "Developer (Author)",
	Architect: "Senior Architect", Peer: "Developer Reviewer",
}

// Name is the reviewer's display name.
func (r Role) Name() string { return roleNames[r] }

// Metric identifies one of the eight values that a reviewer may give.
type Metric string

// The metrics. The two debts make one pillar, net debt.
const (
	Impact      Metric = "functionalImpact"
	IdealTime   Metric = "idealTimeHours"
	Tests       Metric = "testCoverage"
	Quality     Metric = "codeQuality"
	Complexity  Metric = "codeComplexity"
	ActualTime  Metric = "actualTimeHours"
	DebtAdded   Metric = "technicalDebtHours"
	DebtRemoved Metric = "debtReductionHours"
)

// AllMetrics lists the metrics in the order in which they are shown.
var AllMetrics = []Metric{Impact, IdealTime, Tests, Quality, Complexity, ActualTime, DebtAdded, DebtRemoved}

var metricTable = map[Metric]struct {
	label   string
	hours   bool
	weights [5]float64
}{
	Impact:      {"impact", false, [5]float64{.435, .13, .13, .174, .13}},
	IdealTime:   {"ideal time", true, [5]float64{.417, .083, .167, .208, .125}},
	Tests:       {"tests", false, [5]float64{.12, .4, .12, .16, .2}},
	Quality:     {"quality", false, [5]float64{.083, .167, .125, .208, .417}},
	Complexity:  {"complexity", false, [5]float64{.083, .125, .167, .417, .208}},
	ActualTime:  {"actual time", true, [5]float64{.136, .091, .455, .182, .136}},
	DebtAdded:   {"debt added", true, [5]float64{.13, .13, .13, .435, .174}},
	DebtRemoved: {"debt removed", true, [5]float64{.13, .13, .13, .435, .174}},
}

// Label names the metric in a sentence.
func (m Metric) Label() string { return metricTable[m].label }

// InHours is false for the metrics that run from 1 to 10.
func (m Metric) InHours() bool { return metricTable[m].hours }

// Weight is how much a reviewer's value counts toward the consensus.
func (m Metric) Weight(role Role) float64 {
	return metricTable[m].weights[slices.Index(Roles[:], role)]
}

// Owner is the reviewer whose value counts most.
func (m Metric) Owner() Role {
	weights := metricTable[m].weights
	return Roles[slices.Index(weights[:], slices.Max(weights[:]))]
}

// Metrics holds a value for each metric. Nil means not assessed.
type Metrics struct {
	FunctionalImpact   *float64 `json:"functionalImpact"`
	IdealTimeHours     *float64 `json:"idealTimeHours"`
	TestCoverage       *float64 `json:"testCoverage"`
	CodeQuality        *float64 `json:"codeQuality"`
	CodeComplexity     *float64 `json:"codeComplexity"`
	ActualTimeHours    *float64 `json:"actualTimeHours"`
	TechnicalDebtHours *float64 `json:"technicalDebtHours"`
	DebtReductionHours *float64 `json:"debtReductionHours"`
}

func (m *Metrics) field(metric Metric) **float64 {
	return [...]**float64{
		&m.FunctionalImpact, &m.IdealTimeHours, &m.TestCoverage, &m.CodeQuality,
		&m.CodeComplexity, &m.ActualTimeHours, &m.TechnicalDebtHours, &m.DebtReductionHours,
	}[slices.Index(AllMetrics, metric)]
}

// Get returns a metric's value, if it was assessed.
func (m *Metrics) Get(metric Metric) (float64, bool) {
	if value := *m.field(metric); value != nil {
		return *value, true
	}
	return 0, false
}

// Value is Get as a pointer, which is nil for not assessed.
func (m *Metrics) Value(metric Metric) *float64 { return *m.field(metric) }

// Set gives a metric a value.
func (m *Metrics) Set(metric Metric, value float64) { *m.field(metric) = &value }

// NetDebt is debt added less debt removed, if either was assessed.
func (m *Metrics) NetDebt() (float64, bool) {
	added, hasAdded := m.Get(DebtAdded)
	removed, hasRemoved := m.Get(DebtRemoved)
	return stats.Round(added-removed, 2), hasAdded || hasRemoved
}

// Pillar is Get, except that DebtAdded gives net debt.
func (m *Metrics) Pillar(pillar Metric) (float64, bool) {
	if pillar == DebtAdded {
		return m.NetDebt()
	}
	return m.Get(pillar)
}

// Format writes a value as cards show it: "7.5", "2.3 h" or "20 min".
func (m Metric) Format(value float64) string {
	switch {
	case !m.InHours():
		return strconv.FormatFloat(stats.Round(value, 1), 'f', 1, 64)
	case value == 0:
		return "0 h"
	case math.Abs(value) < 0.995:
		return strconv.FormatFloat(stats.Round(value*60, 0), 'f', 0, 64) + " min"
	case math.Abs(value) >= 20:
		return text.Number(int(stats.Round(value, 0))) + " h"
	}
	return strconv.FormatFloat(stats.Round(value, 1), 'f', -1, 64) + " h"
}

// DescribeDebt words net debt without a sign, which a reader would have to work out.
func DescribeDebt(hours float64) string {
	switch {
	case math.Round(60*hours) == 0:
		return "none"
	case hours < 0:
		return DebtAdded.Format(-hours) + " saved"
	}
	return DebtAdded.Format(hours) + " added"
}
