import type { doc, report, service } from '../../wailsjs/go/models'

export type ChartPoint = report.Pick
export type Figure = doc.Gauge
export type ListingData = report.Listing
export type PlotData = report.Plot
export type ReportData = service.Insights
export type Sheet = report.Sheet
