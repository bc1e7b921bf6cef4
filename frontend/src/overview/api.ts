import * as go from '../../wailsjs/go/bindings/Overview'
import type { history, overview } from '../../wailsjs/go/models'
import { useAggregate, type Query } from '../shared/queries'

export type OverviewFilter = Required<Pick<history.Filter, 'since' | 'until' | 'team' | 'everywhere'>>
export type OverviewPage = overview.Page

export function useOverview(filter: OverviewFilter): Query<OverviewPage> {
  return useAggregate(['overview', filter], () => go.Page(filter))
}
