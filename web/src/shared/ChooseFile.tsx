import { Button, FileButton } from "@mantine/core";
import { type LucideIcon, Paperclip } from "lucide-react";
import { useRef } from "react";

interface Props {
  onChoose: (file: File) => void;
  children: string;
  icon?: LucideIcon;
  accept?: string;
  loading?: boolean;
}

export function ChooseFile({ onChoose, children, icon: Icon = Paperclip, accept, loading }: Props) {
  const reset = useRef<() => void>(null);
  const take = (file: File | null) => {
    if (file) onChoose(file);
    // Otherwise the same file could not be chosen again after it has been corrected.
    reset.current?.();
  };
  return (
    <FileButton onChange={take} resetRef={reset} accept={accept}>
      {(props) => (
        <Button
          {...props}
          variant="subtle"
          size="compact-sm"
          loading={loading}
          leftSection={<Icon size={14} aria-hidden />}
        >
          {children}
        </Button>
      )}
    </FileButton>
  );
}
