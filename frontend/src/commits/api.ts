import { keepPreviousData, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { service } from '../../wailsjs/go/models'
import { LIVE, type Query } from '../shared/queries'

export type CommitFilter = service.Filter
export type CommitPage = service.Page
export type CommitSummary = service.Row

export const showBranch = go.ShowBranch

/** A part of the list. While the next part loads, `offset` says where the rows at hand belong. */
type CommitWindow = Pick<CommitPage, 'rows' | 'total'> & { offset: number }

export function useCommits(
  repository: string,
  filter: CommitFilter,
  offset: number,
  limit: number,
): Query<CommitWindow> {
  return useQuery({
    queryKey: [LIVE, 'commits', repository, filter, offset, limit],
    queryFn: async () => ({ offset, ...(await go.Commits(filter, offset, limit)) }),
    placeholderData: keepPreviousData,
  })
}

export function useAuthors(): Query<string[]> {
  return useQuery({ queryKey: [LIVE, 'authors'], queryFn: go.Authors })
}
