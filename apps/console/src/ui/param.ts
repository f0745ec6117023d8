import { useSearchParams } from 'react-router';

/** State that is kept in the address, so that a link or a reload brings it back. Empty leaves it out. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string) {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true, preventScrollReset: true });
  }
  return [params.get(name) ?? '', set];
}
