import { useMediaQuery } from "@mantine/hooks";

/** True below Mantine's `sm` breakpoint, from the first render. */
export function usePhone(): boolean {
  return useMediaQuery("(max-width: 47.99em)", false, { getInitialValueInEffect: false });
}
