import * as goReview from '../../wailsjs/go/bindings/Review'
import * as goTrends from '../../wailsjs/go/bindings/Trends'
import type { learning } from '../../wailsjs/go/models'
import type { ReportData } from '../shared/api'
import { useAggregate, type Query, type Result } from '../shared/queries'

export type ConstraintData = learning.Constraint

export const decideConstraint = goReview.DecideConstraint

export function useTrackRecord(): Query<Result<typeof goTrends.TrackRecord>> {
  return useAggregate(['trackRecord'], goTrends.TrackRecord)
}

export function usePrecision(): Query<ReportData> {
  return useAggregate(['precision'], goReview.Precision)
}

export function useConstraints(): Query<ConstraintData[]> {
  return useAggregate(['constraints'], goReview.Constraints)
}
