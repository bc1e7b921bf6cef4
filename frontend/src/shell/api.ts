import { useMutation, useQuery } from '@tanstack/react-query'
import * as go from '../../wailsjs/go/main/App'
import type { service } from '../../wailsjs/go/models'
import { EventsOn } from '../../wailsjs/runtime/runtime'
import { LIVE, queryClient, refreshLive, type Mutation, type Query } from '../shared/queries'

export type RecentRepository = service.Recent
export type RepositoryStatus = service.Status

export const pickDiffFile = go.PickDiffFile
export const cancelFetch = go.CancelFetch
export const setEvaluationPaused = go.SetPaused
export const relinkRepository = go.Relink

const RECENT = 'recent'

/** The folder that was named on the command line, or "". */
export function useStartFolder(): Query<string> {
  return useQuery({ queryKey: ['startFolder'], queryFn: go.StartFolder })
}

export function useRepositoryStatus(initial: RepositoryStatus): RepositoryStatus {
  const { data } = useQuery({ queryKey: [LIVE, 'status', initial.path], queryFn: go.Status })
  return data ?? initial
}

export function useRecentRepositories(): Query<RecentRepository[]> {
  return useQuery({ queryKey: [RECENT], queryFn: go.Recent })
}

export function refreshRecentRepositories(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [RECENT] })
}

/** Opens a folder. Given none, it shows the folder picker. */
export function useOpenRepository(onOpened: (status: RepositoryStatus) => void): Mutation<void, string | undefined> {
  return useMutation({
    mutationFn: async (folder) => {
      const chosen = folder ?? (await go.PickFolder())
      if (chosen) onOpened(await go.Open(chosen))
    },
    onSuccess: refreshRecentRepositories,
  })
}

export function useForgetRepository(): Mutation<void, string> {
  return useMutation({ mutationFn: go.Forget, onSuccess: refreshRecentRepositories })
}

export function useFetch(): Mutation {
  return useMutation({ mutationFn: go.Fetch, onSettled: refreshLive })
}

// A refresh cancels the one before it, so on a busy machine they must take turns or none would finish.
let refreshing = Promise.resolve()
let waiting = false
EventsOn('changed', () => {
  if (waiting) return
  waiting = true
  refreshing = refreshing.then(() => {
    waiting = false
    return refreshLive()
  })
})
