package facts

import "math"

// HoursToWrite is a power law fitted to the hours that developers logged in the JOSSE data set.
func HoursToWrite(lines float64) float64 { return 0.13 * math.Pow(1+lines, 0.53) }
