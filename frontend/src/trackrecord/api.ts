import * as go from '../../wailsjs/go/main/App'
import type { learning } from '../../wailsjs/go/models'
import type { ReportData } from '../shared/api'
import { useAggregate, type Query, type Result } from '../shared/queries'

export type ConstraintData = learning.Constraint

export const decideConstraint = go.DecideConstraint

export function useTrackRecord(): Query<Result<typeof go.TrackRecord>> {
  return useAggregate(['trackRecord'], go.TrackRecord)
}

export function usePrecision(): Query<ReportData> {
  return useAggregate(['precision'], go.Precision)
}

export function useConstraints(): Query<ConstraintData[]> {
  return useAggregate(['constraints'], go.Constraints)
}
