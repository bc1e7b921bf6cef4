package commitmsg

// english has more than the other languages have: most messages are written in it, and it is where the close calls are.
var english = language{
	fix: `fix|fixes|fixed|fixing|fixd|fixe|bugfix*|bug-fix*|hotfix*|hot-fix*|quickfix|refix|re-fix|unbreak*|corrected
		corrects|repaired|repairs
		^ fixup, ^ correct|correcting|correction|corrections|repair|repairing|mend|rectify|remedy|solve|solved|solves
		^ workaround|work-around
		^ work|works|worked|working around, correction|corrections $
		resolve|resolved|resolves|resolving|address|addressed|addresses|solve|solved ... issue|issues|bug|bugs|problem|problems
		resolve|resolved|resolves|resolving|address|addressed|addresses|solve|solved ... crash|failure|failures`,
	feature: `^ add|adds|added|adding|implement|implements|implemented|implementing|introduce|introduces|introduced
		^ introducing|feat|feature|new
		^ support|supports|supporting|allow|allows|allowed|allowing|enable|enables|enabled|create|creates|created|creating|let
		^ teach|offer
		^ expose|exposes|exposed|provide|provides|provided|export|show|display|accept|extend|extended|integrate|initial
		added|implemented $, support|supports|ability|option for|to, support $, can now, now supports|accepts|allows
		^ make|makes|made ... configurable|optional|possible|customizable|customisable|available|public`,
	performance: `^ speed|speeds|speedup|speed-up|optimi*|accelerate|memoize|parallelize|parallelise|perf
		faster|speedup|performance|optimization*|optimisation*
		^ reduce|reduced|avoid|fewer|less|cut ... allocation*|allocs|overhead|copies|copying|latency, ^ reduce|reduced memory`,
	refactoring: `refactor*|cleanup|cleanups|clean-up|restructur*|reorganis*|reorganiz*|simplification*|unused, dead code
		^ rename*|renaming|move|moves|moved|moving|extract|extracts|extracted|simplif*|clean|cleaned|cleaning|tidy|inline
		^ inlined|reuse|unexport
		^ remove|removes|removed|removing|drop|drops|dropped|delete|deletes|deleted|deprecate*|replace|replaces|replaced|split
		^ factor|factored
		^ rewrite|rewrote|rework|reworked|dedup*|consolidate*|unify|unified|decouple|modernize|modernise|eliminate*`,
	revert: `^ revert|reverts|reverted|reverting|rollback|backout, ^ roll|back back|out`,
	upkeep: `^ chore|bump|bumps|bumped|bumping|upgrade|upgraded|upgrading|reformat*|lint|linting|vendor|regenerate*|pin|unpin
		^ release|version|format|style $, ^ release|prepare ... version|release|v0*|v1*|v2*|v3*, version bump
		^ format|formatted code|files|with
		^ update|updated|updates|updating ... dependency|dependencies|deps|copyright|lockfile`,

	fault: `crash|crashes|crashed|crashing|segfault*|sigsegv|sigabrt|panics|panicked|panicking|deadlock*|livelock|hangs
		hanging|freezes|npe|npes
		nullpointer*|nullreference*|null-pointer|use-after-free|double-free|off-by-one|out-of-bounds|regression|regressions
		regressed|memleak*|oom|xss|redos|cve*|vulnerabilit*
		leak|leaks|leaked|leaking|corruption|corrupted|corrupts|underflow|overflows|overflowed|overrun|breakage|buggy|bug|bugs
		glitch*|flicker*
		null|nil pointer|deref*, segmentation fault, race condition*, data race*, infinite|endless loop*|recursion
		stack|buffer|integer|int overflow
		off by one, out of bounds, use after free, double free, division|divide|dividing by zero, data loss
		sql|command|shell injection, path traversal
		false positive*|negative*, panic|hang|freeze|race|overflow|exception when|on|if|with|during|while|after|in|between
		typeerror|keyerror|attributeerror|indexerror|nameerror|unboundlocalerror|unicodedecodeerror|nomethoderror when|on|if|in|with
		classcastexception when|on|if|in|with`,
	symptom: `wrong|wrongly|incorrect|incorrectly|erroneous*|mistakenly|accidentally|inadvertently|improperly|miscalculat*
		miscount*|spurious|bogus|faulty
		broken|broke|mistake|forgot|forgotten|missed|oops|whoops|correctly|properly|unhandled|uncaught|uninitiali*|stuck
		garbled|unintended|unintentional*
		use|uses|used|using|return|set|pass|send|show|report|get|give|call|check|ensure|pick|restore the|a correct|right|proper
		use|uses|used|using|return|set|pass|send|show|report|get|give|call|check|ensure correct|proper
		not|doesnt|didnt|dont|wasnt|werent|isnt|arent|never|stopped work|working|worked|showing|updating|loading
		not|doesnt|didnt|dont|wasnt|werent|isnt|arent|never|stopped firing|rendering|saving|responding
		not being, was|were not|never ... when|if|for|on|after, wasnt|werent|didnt ... when|if|for|on|after
		was|were|got lost|ignored|missing|dropped|skipped|off
		is|are|gets|get|being|was|were ... twice
		counted|charged|called|sent|applied|fired|shown|added|escaped|encoded|closed ... twice
		should|shouldnt|must not|never|now, shouldnt, fails|failed|breaks|throws when|on|if|with|for|after|to
		work|works|working again|now, now|actually work|works
		no longer fail*|throw*|raise*|break*|crash*|hang*|panic*|lose*|drop*|ignore*|skip*|block*|error*|overwrite*|swallow*
		no longer disappear*|cause*|reset*, no longer go|goes negative|missing|stale
		did|does nothing when|on|in|if|after|for, showed|returned|gave|produced|sent|served stale|duplicate*|nothing|empty|outdated
		^ dont|never|stop|avoid|avoids|avoided ... when|if|while|unless|after|twice, ^ do not ... when|if|while|unless|after|twice
		dont|not|never fail|throw|raise|panic|hang|break|lose|swallow|overwrite|clobber|choke|die|assume|mutate|error|forget|blow
		^ stop|avoid losing|dropping|swallowing|overwriting|failing|throwing|raising|mutating|breaking|clobbering|double*
		^ prevent|prevents|prevented|preventing, ^ guard|protect ... against
		^ avoid|avoids|avoided ... error|errors|exception|panic|hang|race|overflow|failure*|keyerror|typeerror|attributeerror
		^ avoid|avoids|avoided ... indexerror|valueerror
		^ missing, ^ restore|restored|restores ... behavior|behaviour|compatibility
		^ handle|handles|handled|tolerate|catch|check ... null|nil|none|undefined|empty|missing|invalid|malformed|nan
		null|nil check|checks|guard, edge|corner case`,
	hint: `^ handle|handles|handled|ensure|ensures|avoid|avoids|dont|never|stop|respect|honor|honour|preserve|keep|escape
		^ restore|reject|catch|guard|tolerate
		instead of ... when|if, ^ do not, ^ make sure, ^ actually|really
		^ only|always|skip|ignore|check|close|reset|clear ... when|if|before|after|on, no longer, should`,
	cosmetic: `typo|typos|tpyo|misspel*|mis-spel*|spelling|grammar|grammatical|wording|punctuation|capitalization
		capitalisation|nit|nits|nitpick*|codestyle|code-style, code|coding style|smell*|formatting
		lint|lints|linter|linters|linting|delint|eslint|tslint|jshint|jslint|stylelint|biome|oxlint|prettier|ruff|flake8
		pyflakes|pylint|pep8|pep-8|pycodestyle|mypy|pyright
		isort|codespell|pyupgrade|rubocop|standardrb|clippy|rustfmt|gofmt|gofumpt|goimports|golint|golangci*|govet|staticcheck
		errcheck|ineffassign|gosec|checkstyle|spotless|pmd
		findbugs|spotbugs|errorprone|sonar|sonarqube|sonarcloud|sonarlint|ktlint|detekt|swiftlint|swiftformat|scalafmt|phpcs
		phpstan|psalm|php-cs-fixer|stylecop|resharper
		clang-format|clang-tidy|cppcheck|cpplint|checkpatch|shellcheck|shfmt|hadolint|credo|pre-commit|codacy|codeclimate|tsc
		autofix|auto-fix|autofixes
		linter-*|lint-*|e501|f401|w291, line too long, go|cargo|dart|audit fix|vet|fmt, error prone, static analysis|typing
		typing error*|issue*, code quality, type hint*|annotation*|checker, merge conflict*, review comment*|feedback
		compiler|compile|compilation|build|gcc|clang|msvc|rustc|javac|deprecation|unchecked|analyzer|analyser warning*
		unused ... warning*|import*|variable*
		^ appease|placate|pacify, make|keep ... happy
		^ silence|suppress|quiet|squelch|satisfy|please ... warning*|compiler|formatter`,
	tidying: `format|formatting|formatter|fmt|style|styling|whitespace|whitespaces|spaces|indent|indentation|imports|typing
		typings|naming|names|comment|comments
		warning|warnings|conflict|conflicts|merge|rebase|ci|vet|black|license|copyright|deprecations
		line length|endings, import order*|sort*`,
	filler: `a|an|the|some|more|few|another|other|all|this|that|it|these|of|to|up|and|in|for|on|my|again|minor|small|little
		tiny|various|several|misc|new|last|two
		code|file|files|issue|issues|error|errors|problem|problems|violation|violations|trailing|remaining|stuff|things|thing`,
	vague: `fix|fixes|fixed|fixing|bugfix|bugfixes|hotfix|update|updates|updated|updating|change|changes|changed|wip|work
		tweak|tweaks|cleanup|clean|test|testing|tmp|temp
		oops|bug|bugs|commit|asdf|x|refactor|refactoring|improvement|improvements|edit|edits|save|progress|done|foo|modified
		modifications|add|added|try|quick`,
	reason: `because|since|avoid|avoids|avoiding|prevent|prevents|otherwise|when|if|unless|so, due to, in order to
		no longer, caused by
		to allow|make|ensure|support|enable|keep|reduce|improve|match|fix|help|let|stop|save|speed|simplify|satisfy|comply|work
		as it|they|we, for consistency|clarity|readability|compatibility|performance|speed|safety|better, needed|required by|for
		unused|redundant|obsolete|outdated|unnecessary|unneeded|useless|superfluous, dead code`,
	breaking: `breaking|remove|removes|removed|removing|removal|drop|drops|dropped|delete|deleted|rename|renames|renamed
		deprecated|deprecate|revert|unexport|replace
		separate|own gem|package|crate|library|repository|repo`,
	naming: `rename|renames|renamed|renaming|naming|name|names|unexport`,
}

var (
	// falseFriends has the uses of those words that say nothing of this change.
	falseFriends = compile(`a|an|the|use|uses|using|with|of|to|for|add|support fixed
		fixed point|size|length|number|rate|interval|seed $
		bug|crash report|reports|reporter|reporting|tracker|template|bounty|log|logs|dump|dumps|handler|message|messages
		leak detector|detection|check|checker
		regression|crash test|tests|testing|suite|model, linear|logistic regression
		error|gamma|color|colour|spelling correction, quick fix action|actions|provider
		no|not bug|fix|bugfix, no|not bug fix, detect|find|flag|list|reject broken|wrong|incorrect|leaks|deadlock*
		bug #, 디버그, 수정 기능, 수정 페이지, 修正機能`)
	// purpose leads from what was added to the fault that it is there for.
	purpose = compile(`to|that|which fix|fixes|avoid|avoids|prevent|prevents|stop|stops`)
	// omission is a fix that is worded as an addition.
	omission = compile(`^ add|added|adds|adding missing|forgotten, ^ add|added|adds|adding a|the|some|more|another missing|forgotten
		^ add|added|adds|adding ... null|nil|bounds check|checks|guard, ^ add|added|adds|adding ... workaround`)
	// preposition ends the thing that a verb acts on.
	preposition = compile(`in|on|for|from|at|with|about|after|when|by|under|across|introduced|reported|found|caused|and`)
	documents   = compile(`doc|docs|documentation|docstring*|javadoc*|godoc|jsdoc|rustdoc|docblock|readme*|changelog*
		doc|code comment|comments`)
	tests  = compile(`test|tests|spec|specs|testcase*|unittest*|e2e, test case|cases|failure|failures|suite`)
	builds = compile(`build|builds|compile|compilation|compiling
		build|compile|compilation|compiler|syntax error*|failure*|break*|fix*|issue*`)
	// complaints are how the title of a bug report reads.
	complaints = compile(`cannot|cant|doesnt|isnt|arent|fails|breaks|ignores|loses|unexpectedly|disappears|mismatch
		unable to, does|is|are not, not able
		was|were|wasnt|werent|didnt, never got|worked|fired|ran, got|had|showed no, came out, off by`)
	// asides mark a complaint as a condition, or as the reason for other work.
	asides = compile(`if|when|that|which|where|as|since|because|it|this|there|test|tests|verify|ensure
		support|supported|available|needed|required|necessary|used|meant, not a`)
	// consequences show that a typo, or what a linter saw, did harm.
	consequences = compile(`that|which broke|breaks|caused|causes|made|prevented|prevents|led|let|allowed
		causing|breaking|preventing|ignoring|skipping|hanging, not able|working
		linter|formatter when, spelling suggestion*|check*, grammar for|rule*`)
	upkeepScopes = compile(`lint|linter|linting|typo|typos|deps|deps-dev|ci|eslint|clippy|mypy|ruff|rubocop|fmt|format|formatting`)
	// pastFaults are the symptoms that are telling even in a body, where "should not" and "prevent" are everyday words.
	pastFaults = compile(`wrong|wrongly|incorrect|incorrectly|erroneous*|mistakenly|accidentally|broke|broken|forgot
		caused|causes|causing|resulted|results|resulting|led|leads ... error|errors|failure*|exception|fail|panic|hang
		would|could fail|panic|throw|hang|break, was|were failing|lost|ignored, didnt|doesnt|not work|working
		failed|fails to|with|when`)
	// nounFirst is a report that opens with a word which is also a verb for adding, as "Export failed" does.
	nounFirst = compile(`^ export|support|display|offer was|were|fails|crashes|breaks|didnt|doesnt
		^ export|display failed for|on|when|with`)
	// reshaping leads a subject whose other words are only what was renamed, or why.
	reshaping   = compile(`refactor*|rename*|extract*|simplif*`)
	documenting = compile(`^ document|documented|documenting|reword|reworded|proofread`)
	alsoFixes   = compile(`^ fix|fixes|fixed|fixing, to fix`)
	// earlierFix is spoken of, and not made.
	earlierFix = compile(`the|old|previous|temporary|obsolete fix|fixes|hotfix`)
	// improving is work that closes issues and mentions faults as often as a fix does.
	improving = compile(`^ improve|improved|improves|improving|better|enhance|polish|clarify`)
	// closing is how a message closes an issue, whatever kind of work it asked for.
	closing = compile(`fix|fixes|fixed|fixing #, fix|fixes|fixed|fixing issue|gh|for #`)
	// fixSentence is how a body says that the change is a fix.
	fixSentence = compile(`^ fix|fixes|fixed|bugfix|corrects, this|which|that|it|should|patch|commit|change fixes|corrects|fix
		to fix, the fix is, root cause, regression from|introduced|in|caused`)
)
