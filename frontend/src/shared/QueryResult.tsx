import type { UseQueryResult } from '@tanstack/react-query'
import type { JSX } from 'react'
import { Failure, Loading } from './States'

interface QueryResultProps<T> {
  query: UseQueryResult<T>
  /** Completes "Reading …" and "… could not be read". */
  what: string
  children: (data: T) => JSX.Element
}

/** Shows a query's data, or that it is loading, or why it failed. */
export function QueryResult<T>({ query, what, children }: QueryResultProps<T>): JSX.Element {
  if (query.isError) return <Failure title={`Could not read ${what}`} error={query.error} retry={query.refetch} />
  return query.data === undefined ? <Loading>{`Reading ${what}…`}</Loading> : children(query.data)
}
