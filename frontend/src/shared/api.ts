import { CopyText } from '../../wailsjs/go/bindings/Exchange'
import type { doc, render } from '../../wailsjs/go/models'

export type ChartPoint = render.ChartLink
export type Figure = doc.Gauge
export type ListingData = render.Listing
export type PlotData = render.Plot
export type ReportData = render.Report
export type Sheet = render.Sheet

export const copyText = CopyText
