package quality

import "github.com/samber/lo"

func rule(id, description, advice string, find finder) Rule {
	return Rule{ID: id, Description: description, Advice: advice, find: find}
}

func (r Rule) or(hints ...finder) Rule {
	r.hint = either(hints...)
	return r
}

func (r Rule) needing(test contentTest) Rule {
	r.needs = test
	return r
}

// Edition rises with any change to the built-in rules that can alter a score, since only scores by the same rules compare.
const Edition = "3"

var (
	titled = rule("title", "A title", "Open with a top-level heading that names the subject.", title)
	links  = rule(
		"links",
		"Links to related work",
		"Link the issues, decisions or documents that this one rests on.",
		either(section("reference|link|related|more information|traceability|see also"), phrase("](http|](.|.md)|http://|https://")),
	).needing(aName)
	placeholders = rule(
		"placeholders",
		"A placeholder",
		"Fill it in, or say who will and by when.",
		phrase(
			"tbd|tbc|todo:|[todo]|\ntodo\n|fixme|lorem ipsum|to be determined|to be defined|to be written|to be decided|[insert|<insert|"+
				"[placeholder|{title|{short title|{option",
		),
	)
	reasons = either(
		section("rationale|reason|justification|decision driver|pros and con|why|motivation|trade off|tradeoff"),
		phrase(
			"because|since|so that|in order to|due to|therefore|as it|as they|to avoid|the reason|this allows|this lets|this enables|"+
				"this ensures|this means|which allows|which lets|which means|which is why|that is why|so we|as a result|to keep|to ensure|to reduce|"+
				"to prevent|to allow|to enable|this keeps|this avoids|this gives|this makes",
		),
	)
	decision = either(section("decision outcome|chosen option|resolution"), without(section("decision"), onlyDrivers))
)

// onlyDrivers finds "Decision drivers" or "Related decisions" where no other label speaks of a decision.
func onlyDrivers(d *Document) (line int) {
	for _, l := range d.labels {
		if holds(l.words, []string{"decision driver", "decision maker", "related decision"}) {
			line = l.line
		} else if holds(l.words, []string{"decision"}) {
			return 0
		}
	}
	return line
}

// Builtin has the patterns that Quorum ships. Its rules know English names only.
var Builtin = lo.Map(patterns, func(p Pattern, _ int) Pattern { return withHollowRule(p) })

var patterns = []Pattern{
	{
		ID: "adr", Name: "Architecture decision record",
		Required: []Rule{
			titled,
			rule("status", "A status", "Say whether it is proposed, accepted or superseded.", section("status")).needing(aStatus),
			rule(
				"context",
				"The context",
				"Describe the problem, and the forces that bear on it.",
				section("context|problem|problem statement|background"),
			).needing(aProblem),
			rule("decision", "The decision", "State what was chosen, in a section of its own.", decision).needing(aName),
			rule(
				"consequences",
				"The consequences",
				"Say what becomes easier, and what harder.",
				either(section("consequence|implication|pros and con|trade off|tradeoff"), phrase("good, because|bad, because")),
			).
				or(section("impact")),
		},
		Recommended: []Rule{
			rule("options", "The options considered", "List the alternatives, and why each lost.", section("option|alternative")).
				or(phrase("we considered|we also considered|we looked at|we evaluated|we rejected|we ruled out|was rejected|were rejected|the alternative")),
			rule("rationale", "A rationale", "Give the reason for the choice.", reasons),
			rule(
				"date",
				"A date",
				"Say when it was decided.",
				either(section("date|decided|created|last updated"), opening(`\b20\d\d-\d\d-\d\d\b`)),
			).needing(aDate),
			links,
			rule(
				"deciders",
				"Who decided, or what it supersedes",
				"Name the deciders, or the record that this one replaces.",
				either(section("decider|decision maker|author|owner|approver|approved by"), phrase("supersedes|superseded by|amends|amended by")),
			).needing(aName),
		},
		Antipatterns: []Rule{
			placeholders,
			rule(
				"hedging",
				"Hedging",
				"A record states what was decided. Move the doubt to its consequences, or mark it proposed.",
				phrase("we might|we may want|maybe we|perhaps we|we could possibly|we will probably|we should probably|we are not sure|we're not sure"),
			),
			rule(
				"no-reason",
				"A decision with no reason",
				"Say why, or describe the problem that it solves.",
				without(decision, either(reasons, section("context|problem|background"))),
			),
		},
	},
	{
		ID: "use-case", Name: "Use case",
		Required: []Rule{
			titled,
			rule("actors", "The actors", "Name who takes part, by role.", section("actor")).needing(aName),
			rule("preconditions", "The preconditions", "Say what must hold before it starts.", section("precondition|pre condition|prerequisite")),
			rule(
				"main-flow",
				"The main flow",
				"Number the steps of the usual success.",
				section("main flow|basic flow|normal flow|main success scenario|main scenario|basic course|normal course|flow of event|happy path"),
			).
				or(section("primary flow|primary scenario|success scenario|success path|main path|basic path|main course|typical course|" +
					"standard flow|step")),
			rule(
				"postconditions",
				"The postconditions",
				"Say what holds once it has ended.",
				section("postcondition|post condition|success guarantee|end condition"),
			),
		},
		Recommended: []Rule{
			rule(
				"alternative-flows",
				"Alternative flows",
				"Describe what happens when a step fails or branches.",
				section("alternative|alternate|alternative flow|alternate flow|extension|exception|exception flow"),
			),
			rule("priority", "A priority", "Say how much it matters.", section("priority")).needing(aName),
			rule(
				"non-functional",
				"Non-functional needs",
				"State its needs of speed, security or availability.",
				section("non functional|nonfunctional|nfr|special requirement|non functional requirement|quality requirement"),
			),
			rule(
				"acceptance",
				"Acceptance criteria",
				"List the checks by which it is done.",
				section("acceptance|acceptance criteria|success criteria"),
			),
			links,
		},
		Antipatterns: []Rule{
			placeholders,
			rule("vague-actors", "A vague actor", "Name the role that does it.", phrase("someone|somebody|various users|some users|whoever")),
			rule(
				"implementation",
				"Implementation detail",
				"Say what the actor achieves, and leave the how to the design.",
				phrase("select * from|insert into|sql query|database table|stored procedure|foreign key|http post|http get|json payload"),
			),
		},
	},
	{
		ID: "test-plan", Name: "Test plan",
		Required: []Rule{
			rule("scope", "The scope", "Say what is tested, and what is not.", section("scope|test item|features to be tested")).
				or(section("objective|what we test|what is tested|what to test")),
			rule("strategy", "A strategy", "Describe the levels and kinds of testing.", section("strategy|approach|methodology|test level")).
				or(section("test type|testing type|types of test|types of testing|testing level|levels of testing|test pyramid|automated test|" +
					"automated testing")),
			rule(
				"cases",
				"Test cases",
				"List the cases or scenarios, or link to them.",
				section("test case|scenario|test suite|test categories|unit test|integration test"),
			).
				or(section("expected result|expected outcome|expected output|test matrix|unit testing|integration testing|user flow|checklist")),
			rule(
				"exit-criteria",
				"Exit criteria",
				"Say what must be true for testing to end.",
				section("exit criteria|exit|pass fail criteria|acceptance criteria|success criteria|quality gate|definition of done"),
			),
			rule(
				"environment",
				"The environment",
				"Say where the tests run, and what they need.",
				section("environment|environmental need|infrastructure|test setup"),
			).needing(aName).
				or(section("setup|prerequisite|test bed|testbed")),
		},
		Recommended: []Rule{
			rule("coverage", "A coverage goal", "Say how much must be covered, and how that is measured.", section("coverage|coverage target")).
				needing(aName),
			rule("risks", "The risks", "List what could spoil the testing, and what you would do.", section("risk")),
			rule("schedule", "A schedule", "Say when each stage happens.", section("schedule|timeline|milestone")),
			rule("test-data", "Test data", "Say where the data comes from.", section("test data|fixture")),
			links,
		},
		Antipatterns: []Rule{
			placeholders,
			rule("happy-path", "Only the happy path", "Add cases for errors and boundaries.", either(
				phrase("happy path only|only the happy path"),
				without(
					section("test case|scenario"),
					phrase("error|errors|fail|fails|failure|failures|invalid|negative|edge|boundary|timeout|denied|rejected"),
				),
			)),
			rule(
				"manual-only",
				"Only manual testing",
				"Automate the checks that will be repeated.",
				either(phrase("manual testing only|only manual testing|no automated tests|no automation"),
					without(phrase("manual|manually"), phrase("automated|automation|automate|automatic|ci|pipeline|unit tests"))),
			),
		},
	},
	{
		ID: "sad", Name: "Software architecture document",
		Required: []Rule{
			rule(
				"overview",
				"An overview",
				"Say what the system is for, and give its shape.",
				section("overview|introduction|summary|purpose|bird s eye view"),
			).
				or(lead, section("big picture|high level|at a glance|about|context|background|tl dr")),
			rule(
				"constraints",
				"The constraints",
				"List the goals and limits that shaped the design.",
				section("constraint|principle|driver|goal|invariant|significant requirement"),
			).
				or(section("requirement|assumption|limitation|philosophy|tenet|rule|convention|guarantee|boundary|boundaries"),
					mentionsOften("must|must not,may not|never|always|cannot|invariant,invariants|constraint,constraints")),
			rule(
				"components",
				"The components",
				"Name the parts, and give each one's job.",
				section("component|module|building block|package|subsystem|layer|code map|codemap|logical view"),
			).
				or(codeMap, section("structure|layout|organization|organisation|directory|directories|crate|service|class|classes|phase|"+
					"stage|pipeline|part")),
			rule(
				"decisions",
				"The decisions",
				"Record the main choices, or link to their records.",
				section("decision|adr|rationale|solution strategy|trade off|tradeoff"),
			).
				or(section("why|design choice|technology choice|alternative|motivation"), phrase("design decision|design decisions|we chose|"+
					"we decided|was chosen|were chosen"),
					mentionsOften(
						"because|rather than,instead of|so that,in order to|to avoid|deliberately,intentionally,on purpose,by design|"+
							"trade-off,trade-offs,tradeoff,tradeoffs|the reason,which is why,that is why",
					)),
			rule(
				"quality-attributes",
				"Quality attributes",
				"Say how it meets its needs of speed, scale and reliability.",
				section("quality|quality attribute|non functional|nfr|performance|scalability|reliability"),
			).
				or(section("scaling|availability|resilience|fault tolerance|concurrency|threading|caching|error handling|failure|"+
					"observability|cross cutting"),
					mentionsOften(
						"performance,latency,throughput|fast,faster,slow,slower|parallel,parallelism,concurrent,concurrently|cache,cached,caching|"+
							"scale,scales,scalable,scalability|retry,retries,failover|reliable,reliability,availability",
					)),
		},
		Recommended: []Rule{
			rule("views", "Views or diagrams", "Draw it from more than one side.", either(section("view|diagram"), phrase("![|```mermaid"))).
				or(drawing, phrase("<img|<svg|<picture"), section("data flow|dataflow|topology")),
			rule(
				"interfaces",
				"The interfaces",
				"Describe how the parts, and other systems, talk to it.",
				section("interface|api|integration|protocol"),
			).
				or(section("endpoint|entry point|contract|communication|ipc|rpc|extension point")),
			rule("security", "Security", "Say what is protected, from whom, and how.", section("security|threat|authentication")).
				or(section("authorization|authorisation|auth|privacy|permission|trust|sandbox|sandboxing|secret|encryption")),
			rule("deployment", "Deployment", "Say where it runs, and how it gets there.", section("deployment|infrastructure|operation|hosting")).
				or(section("deploy|deploying|release|releasing|packaging|distribution|installation|devops|ci cd|build system")),
			links,
		},
		Antipatterns: []Rule{
			placeholders,
			rule(
				"unexplained",
				"An unexplained choice",
				"Say why it was chosen.",
				without(either(phrase("we use|we chose|we decided|was chosen"), section("decision|technology stack")), reasons),
			),
			rule(
				"single-point",
				"A single point of failure",
				"Remove it, or say how a failure is survived.",
				without(
					phrase("is a single point of failure|is the single point of failure|is a spof"),
					phrase("failover|fail over|redundancy|redundant|standby|mitigation|mitigated"),
				),
			),
		},
	},
}
