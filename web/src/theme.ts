import {
  ActionIcon,
  Badge,
  Button,
  createTheme,
  type CSSVariablesResolver,
  Drawer,
  Menu,
  Modal,
  Paper,
  Tooltip,
} from "@mantine/core";

const dialog = {
  closeButtonProps: { "aria-label": "Close" },
  overlayProps: { backgroundOpacity: 0.3 },
};

export const theme = createTheme({
  primaryColor: "ink",
  primaryShade: { light: 7, dark: 6 },
  // prettier-ignore
  colors: {
    ink: ["#eff2fc", "#dfe6f8", "#c4d0f2", "#a5b7ea", "#869ddf", "#6580d0", "#4865bb", "#34509f", "#2a4185", "#21336a"],
    gray: ["#f8f7f3", "#f1efea", "#e8e5de", "#dcd8cf", "#c9c4b9", "#a5a096", "#69655d", "#504d47", "#37352f", "#23221e"],
    dark: ["#e6e7ea", "#c2c5cc", "#a0a4ae", "#727783", "#3d414b", "#30343d", "#272a32", "#1e2128", "#16181d", "#101216"],
  },
  black: "#20232b",
  fontFamily: "Inter, system-ui, sans-serif",
  headings: {
    fontFamily: "var(--pp-serif)",
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "1.75rem", lineHeight: "1.2" },
      h2: { fontSize: "1.3rem", lineHeight: "1.3" },
      h3: { fontSize: "1.1rem", lineHeight: "1.35" },
    },
  },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    ActionIcon: ActionIcon.extend({ defaultProps: { variant: "subtle", color: "gray" } }),
    Badge: Badge.extend({ defaultProps: { variant: "light", tt: "none", fw: 550 } }),
    Button: Button.extend({ defaultProps: { fw: 550 } }),
    Drawer: Drawer.extend({ defaultProps: { position: "right", ...dialog } }),
    Menu: Menu.extend({ defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } }),
    Modal: Modal.extend({ defaultProps: { radius: "lg", padding: "lg", ...dialog } }),
    Paper: Paper.extend({ defaultProps: { radius: "lg" } }),
    Tooltip: Tooltip.extend({
      defaultProps: { openDelay: 350, events: { hover: true, focus: true, touch: false } },
    }),
  },
});

// Mantine's own quiet and error colours fall short of a 4.5 to 1 contrast.
const readable = {
  "--mantine-color-dimmed": "var(--pp-quiet)",
  "--mantine-color-placeholder": "var(--pp-quiet)",
  "--mantine-color-ink-light-color": "var(--pp-accent)",
  "--mantine-color-error": "var(--pp-broken)",
};

export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: readable,
  dark: { ...readable, "--mantine-color-anchor": "var(--pp-accent)" },
});
