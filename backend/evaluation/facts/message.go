package facts

import (
	"quorum/backend/change"
	"quorum/backend/evaluation/commitmsg"
)

// Message is what a commit's message says, checked against its diff.
type Message struct {
	// Present is false for work that has no message yet.
	Present bool
	Intent  change.Intent
	// Inferred is set for a fix that the message does not call one: it is known by its symptoms, or by the diff.
	Inferred bool
	// AlreadyCaught is set for the fix of a failing test or build, which needs no new test to show the fault.
	AlreadyCaught bool
	// Issue is the first issue or pull request that it refers to.
	Issue string
	// Explains is set when there is a body of some length, or a reason is given.
	Explains bool
	// Vague is set when nothing in it names what changed.
	Vague bool
	// AnnouncesBreak is set when it says that something was removed, renamed or broken.
	AnnouncesBreak bool
	// Renames is set when the subject is about names, and is not that of a fix.
	Renames bool
	// Shortcut is the word with which the subject admits unfinished work.
	Shortcut string
}

func readMessage(commit *change.Commit, worked []*File) Message {
	said := commitmsg.Read(commit.Message)
	intent := intentOf(said, worked)
	present := commit.Hash != "" || commit.Subject() != ""
	return Message{
		Present:        present,
		Intent:         intent,
		Inferred:       intent == change.Fix && said.Claim != commitmsg.Claim{Intent: change.Fix, Certainty: commitmsg.Stated},
		AlreadyCaught:  intent == change.Fix && (said.AboutTests || said.AboutBuild),
		Issue:          said.Issue,
		Explains:       said.Explains,
		Vague:          present && said.Vague,
		AnnouncesBreak: said.AnnouncesBreak,
		Renames:        intent != change.Fix && said.AboutNames,
		Shortcut:       said.Shortcut,
	}
}
