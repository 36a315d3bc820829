{ A heap that takes luck out of a verdict: new and disposed memory hold garbage, and live blocks are counted. }
unit PgHeap;
{$mode objfpc}{$R-}{$Q-}

interface

const
  HeapLimit = 128 * 1024 * 1024;

var
  LiveBlocks, LiveBytes: PtrInt;

procedure InstallHeap(const Mode: ShortString);

implementation

type
  PHeader = ^THeader;
  THeader = record Size, State: Int64 end;

const
  Live = $4C4956454C495645;
  Disposed = $4445414444454144;
  NewGarbage = $A5;
  DisposedGarbage = $DD;

var
  Native: TMemoryManager;
  NewFill: Byte;
  KeepsDisposed: Boolean;
  { Disposed blocks wait here, so that a stale pointer finds garbage and not a newer node. }
  Quarantine: array[0..4095] of PHeader;
  NextInQuarantine: LongInt;

function HeaderOf(Block: Pointer): PHeader;
begin
  Result := PHeader(Block) - 1
end;

function Allocate(Size: PtrUInt): Pointer;
var Header: PHeader;
begin
  if (Size > HeapLimit) or (LiveBytes + LiveBlocks * 32 + Size > HeapLimit) then
  begin
    SetMemoryManager(Native);
    RunError(203)
  end;
  Header := Native.GetMem(Size + SizeOf(THeader));
  Header^.Size := Size;
  Header^.State := Live;
  Result := Header + 1;
  FillChar(Result^, Size, NewFill);
  Inc(LiveBlocks);
  Inc(LiveBytes, Size)
end;

function Release(Block: Pointer): PtrUInt;
var Header: PHeader;
begin
  Result := 0;
  if Block = nil then Exit;
  Header := HeaderOf(Block);
  if Header^.State = Disposed then
  begin
    if not KeepsDisposed then RunError(204);
    Exit
  end;
  if Header^.State <> Live then Exit(Native.FreeMem(Block));
  Result := Header^.Size;
  Header^.State := Disposed;
  Dec(LiveBlocks);
  Dec(LiveBytes, Result);
  if not KeepsDisposed then FillChar(Block^, Result, DisposedGarbage);
  if Result > 4096 then Exit(Native.FreeMem(Header));
  Native.FreeMem(Quarantine[NextInQuarantine]);
  Quarantine[NextInQuarantine] := Header;
  NextInQuarantine := (NextInQuarantine + 1) mod Length(Quarantine)
end;

function ReleaseSized(Block: Pointer; Size: PtrUInt): PtrUInt;
begin
  Result := Release(Block)
end;

function AllocateZeroed(Size: PtrUInt): Pointer;
begin
  Result := Allocate(Size);
  FillChar(Result^, Size, 0)
end;

function SizeOfBlock(Block: Pointer): PtrUInt;
begin
  if HeaderOf(Block)^.State = Live then Result := HeaderOf(Block)^.Size else Result := Native.MemSize(Block)
end;

function Reallocate(var Block: Pointer; Size: PtrUInt): Pointer;
var Kept: PtrUInt;
begin
  Result := nil;
  if Size > 0 then Result := Allocate(Size);
  if Block <> nil then
  begin
    Kept := SizeOfBlock(Block);
    if Kept > Size then Kept := Size;
    Move(Block^, Result^, Kept);
    Release(Block)
  end;
  Block := Result
end;

procedure InstallHeap(const Mode: ShortString);
var Manager: TMemoryManager;
begin
  if Mode <> 'zero-new' then NewFill := NewGarbage;
  KeepsDisposed := Mode = 'keep-disposed';
  GetMemoryManager(Native);
  Manager := Native;
  Manager.GetMem := @Allocate;
  Manager.FreeMem := @Release;
  Manager.FreeMemSize := @ReleaseSized;
  Manager.AllocMem := @AllocateZeroed;
  Manager.ReAllocMem := @Reallocate;
  Manager.MemSize := @SizeOfBlock;
  SetMemoryManager(Manager)
end;

end.
