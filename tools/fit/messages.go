package main

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"quorum/backend/base/stats"
	"quorum/backend/change"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
)

// tally counts answers against labels.
type tally struct{ all, labelled, said, agreed float64 }

func (t *tally) add(said, labelled bool) {
	t.all++
	t.labelled += stats.Indicator(labelled)
	t.said += stats.Indicator(said)
	t.agreed += stats.Indicator(said && labelled)
}

const tallyHeader = "| | Messages | Labelled so | Said so | Precision | Recall | F1 |\n|---|---|---|---|---|---|---|"

func (t *tally) print(name string) {
	fmt.Printf("| %s | %.0f | %.0f | %.0f | %.3f | %.3f | %.3f |\n",
		name, t.all, t.labelled, t.said, t.agreed/t.said, t.agreed/t.labelled, 2*t.agreed/(t.said+t.labelled))
}

// readMessage puts a message on a commit that edits one line of source.
func (s *study) readMessage(text string) facts.Message {
	before := changetest.Files{"cart.py": "def total(n):\n    return n * 2\n"}
	after := changetest.Files{"cart.py": "def total(n):\n    return n * 3\n"}
	return s.reader.Read(changetest.New(text, before, after), nil).Message
}

// fixes parts the labelled rows in two by their commit. The phrases were written with only the first half in sight.
func (s *study) fixes(rows []row) error {
	var halves [2]tally
	for _, row := range rows {
		if row["Is_Corrective"] == "" {
			continue
		}
		half := sha256.Sum256([]byte(row["commit"]))[0] % 2
		halves[half].add(s.readMessage(row["message"]).Intent == change.Fix, row["Is_Corrective"] == "True")
	}
	fmt.Println(tallyHeader)
	halves[0].print("A fix, in the half that was developed on")
	halves[1].print("A fix, in the half that was kept back")
	return nil
}

// reasons checks what is said of a message against labels of whether it tells what changed, and why.
func (s *study) reasons(rows []row) error {
	const both, neither, onlyWhy = "0", "1", "2"
	var explains, vague tally
	for _, row := range rows {
		message := s.readMessage(strings.ReplaceAll(row["message"], " <enter> ", "\n"))
		label := row["label"]
		explains.add(message.Explains || message.Issue != "", label == both || label == onlyWhy)
		vague.add(message.Vague, label == neither || label == onlyWhy)
	}
	fmt.Println(tallyHeader)
	explains.print("Gives a reason or an issue, against \"says why\"")
	vague.print("Vague, against \"does not say what\"")
	return nil
}
