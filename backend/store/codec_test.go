package store_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"
)

func TestTheDictionaryIsTheOneThatStoredCardsWerePackedWith(t *testing.T) {
	const released = "d2a1d7b0b67d2d3d7bb9c6905aa099d0498c9266a1efd2fbfa1a57f0a72102b3"
	if sum := fmt.Sprintf("%x", sha256.Sum256(must(os.ReadFile("dictionary.txt")))); sum != released {
		t.Errorf("dictionary.txt has changed: its SHA-256 is %s", sum)
	}
}
