package review

import (
	"quorum/backend/base/files"
	"quorum/backend/evaluation/evidence"
)

// ReadReports reads other tools' reports: of coverage, or SARIF.
func ReadReports(paths []string) (reports []*evidence.Report, err error) {
	const largest = 256 << 20
	for _, path := range paths {
		data, err := files.ReadUpTo(path, largest)
		if err != nil {
			return nil, err
		}
		report, err := evidence.Parse(files.FullPath(path), data)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}
