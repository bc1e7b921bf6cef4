package chart

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"
)

func TestEveryValueIsDrawnInsideTheBoxAndOnTheSameAxisAsInTheWindow(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 500 {
		c := Chart{
			Kind:   []Kind{Lines, Area, Bars}[random.IntN(3)],
			Series: []Series{{Name: "a"}},
			Scale:  Scale{LeastSpan: random.Float64(), FromZero: random.IntN(2) == 0},
		}
		size, shift := math.Pow10(random.IntN(6)-2), float64(random.IntN(3)-1)
		for range random.IntN(28) {
			point := Point{}
			if random.IntN(4) > 0 {
				point.Value = new(size * (random.Float64() + shift))
			}
			c.Labels, c.Series[0].Points = append(c.Labels, "Jan 2024"), append(c.Series[0].Points, point)
		}
		c.Scale.FromZero = c.Scale.FromZero || c.Kind != Lines
		for _, path := range c.Draw(240, 120).Paths {
			for _, at := range path.Points {
				if !(at.X >= 0 && at.X <= 240 && at.Y >= 0 && at.Y <= 120) {
					t.Fatalf("%+v is drawn at %v", c, at)
				}
			}
		}
		var options struct{ YAxis []struct{ Min, Max float64 } }
		encoded, err := c.Options()
		if low, high, _ := c.axis(); err != nil || json.Unmarshal([]byte(encoded), &options) != nil || options.YAxis[0].Min != low ||
			options.YAxis[0].Max != high {
			t.Fatalf("%v: the axis runs from %v to %v, but the options are %s", err, low, high, encoded)
		}
	}
}
