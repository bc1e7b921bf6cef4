import { useMutation } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/bindings/Trends'
import type { history, trends } from '../../wailsjs/go/models'
import type { CommitPage, CommitSummary } from '../commits/api'
import type { ChartPoint } from '../shared/api'
import { refreshAggregates, useAggregate, type Mutation, type Query, type Result } from '../shared/queries'

export type TrendsFilter = Required<Pick<history.Filter, 'since' | 'until' | 'author' | 'team' | 'path' | 'engine'>>
export type TrendsPage = trends.Page

export const setHandled = go.SetHandled

export function useTrends(filter: TrendsFilter): Query<TrendsPage> {
  return useAggregate(['trends', filter], () => go.Trends(filter))
}

/** The commits behind one point of a chart. */
export function useTrendCommits(filter: TrendsFilter, point: ChartPoint): Query<CommitPage> {
  return useAggregate(['trendCommits', filter, point.slice], () => go.Behind(filter, point.slice))
}

export function useQueue(filter: TrendsFilter): Query<Result<typeof go.Queue>> {
  return useAggregate(['queue', filter], () => go.Queue(filter))
}

export function useSetHandled(): Mutation<void, { row: CommitSummary; handled: boolean }> {
  return useMutation({
    mutationFn: ({ row, handled }) => go.SetHandled(row.evaluationId, handled),
    onSettled: refreshAggregates,
  })
}
