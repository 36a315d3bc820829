{ The Game of Life: a menu that makes, loads and runs a world whose border is always dead. }
Program Vida;

Uses Uni_Mund;

Const
  MIN_SIDE = 4;
  MAX_SIDE = 20;
  NEIGHBOURS = 8;
  CERTAIN = 100;
  CREATE_OPTION = 1;
  RUN_OPTION = 2;
  LOAD_OPTION = 3;
  QUIT_OPTION = 4;
  EACH_TURN = 1;
  LAST_TURN = 2;

Type
  TWorld = Record
    side: Integer;
    alive: Array [1..MAX_SIDE, 1..MAX_SIDE] Of Boolean;
  End;

  TRules = Record
    birth, fewest, most: Integer;
  End;

Const
  DEFAULT_RULES: TRules = (birth: 3; fewest: 2; most: 3);

{ Whether line holds a whole number from min to max, which it leaves in value. }
Function ParseNumber (line: String; min, max: LongInt; Var value: LongInt): Boolean;
Var
  error: Integer;
Begin
  Val(line, value, error);
  ParseNumber := (error = 0) And (value >= min) And (value <= max);
End;

Function AskNumber (question: String; min, max: LongInt): LongInt;
Var
  line: String;
  value: LongInt;
Begin
  Repeat
    Write(question, ' ');
    Readln(line);
  Until ParseNumber(line, min, max, value);
  AskNumber := value;
End;

Function AskYesOrNo (question: String): Boolean;
Var
  line: String;
Begin
  Repeat
    Write(question, ' ');
    Readln(line);
  Until (Length(line) = 1) And (UpCase(line[1]) In ['S', 'N']);
  AskYesOrNo := UpCase(line[1]) = 'S';
End;

Procedure Clear (Var world: TWorld; side: Integer);
Var
  row, column: Integer;
Begin
  world.side := side;
  For row := 1 To side Do
    For column := 1 To side Do
      world.alive[row, column] := False;
End;

Procedure Draw (Const world: TWorld);
Var
  row, column: Integer;
Begin
  PintaMundo(world.side);
  For row := 1 To world.side Do
    For column := 1 To world.side Do
      If world.alive[row, column] Then
        PintaCelula(row, column);
End;

Function CountNeighbours (Const world: TWorld; row, column: Integer): Integer;
Var
  r, c, count: Integer;
Begin
  count := 0;
  For r := row - 1 To row + 1 Do
    For c := column - 1 To column + 1 Do
      If world.alive[r, c] And ((r <> row) Or (c <> column)) Then
        count := count + 1;
  CountNeighbours := count;
End;

Procedure PlayTurn (Var world: TWorld; Const rules: TRules);
Var
  before: TWorld;
  row, column, count: Integer;
Begin
  before := world;
  For row := 2 To world.side - 1 Do
    For column := 2 To world.side - 1 Do
    Begin
      count := CountNeighbours(before, row, column);
      If before.alive[row, column] Then
        world.alive[row, column] := (count >= rules.fewest) And (count <= rules.most)
      Else
        world.alive[row, column] := count = rules.birth;
    End;
End;

Procedure CreateWorld (Var world: TWorld);
Var
  row, column, percent: Integer;
Begin
  Clear(world, AskNumber('Lado (4 a 20):', MIN_SIDE, MAX_SIDE));
  percent := AskNumber('Probabilidad de vida (0 a 100):', 0, CERTAIN);
  For row := 2 To world.side - 1 Do
    For column := 2 To world.side - 1 Do
      world.alive[row, column] := Random(CERTAIN) < percent;
  Draw(world);
End;

Procedure AskRules (Var rules: TRules);
Begin
  rules := DEFAULT_RULES;
  If AskYesOrNo('Reglas propias? (S/N)') Then
  Begin
    rules.birth := AskNumber('X, vecinas para nacer:', 0, NEIGHBOURS);
    rules.fewest := AskNumber('Y, minimo de vecinas para sobrevivir:', 0, NEIGHBOURS);
    rules.most := AskNumber('Z, maximo de vecinas para sobrevivir:', rules.fewest, NEIGHBOURS);
  End;
End;

{ The world is passed by value, so the stored one does not change. }
Procedure RunWorld (world: TWorld);
Var
  rules: TRules;
  turn, turns, mode: LongInt;
Begin
  AskRules(rules);
  turns := AskNumber('Turnos:', 1, MaxLongInt);
  mode := AskNumber('Modo (1 turno a turno, 2 solo el ultimo):', EACH_TURN, LAST_TURN);
  For turn := 1 To turns Do
  Begin
    PlayTurn(world, rules);
    If mode = EACH_TURN Then
    Begin
      Draw(world);
      Write('Turno ', turn, '. Pulsa Intro.');
      Readln;
    End;
  End;
  If mode = LAST_TURN Then
    Draw(world);
End;

{ The next line that is not blank, without its spaces or a byte order mark. It is empty at the end of the file. }
Function NextLine (Var source: Text): String;
Const
  BYTE_ORDER_MARK = #239#187#191;
Var
  line, kept: String;
  i: Integer;
Begin
  kept := '';
  While (kept = '') And Not Eof(source) Do
  Begin
    Readln(source, line);
    If Pos(BYTE_ORDER_MARK, line) = 1 Then
      Delete(line, 1, Length(BYTE_ORDER_MARK));
    For i := 1 To Length(line) Do
      If line[i] > ' ' Then
        kept := kept + line[i];
  End;
  NextLine := kept;
End;

Function IsRow (line: String; side: Integer): Boolean;
Var
  i: Integer;
Begin
  IsRow := Length(line) >= side;
  For i := 1 To Length(line) Do
    If Not (line[i] In ['0', '1']) Then
      IsRow := False;
End;

{ Whether the file is well formed. If it is not, world is of no use. }
Function ReadWorld (Var source: Text; Var world: TWorld): Boolean;
Var
  line: String;
  side: LongInt;
  row, column: Integer;
Begin
  ReadWorld := False;
  If Not ParseNumber(NextLine(source), MIN_SIDE, MAX_SIDE, side) Then
    Exit;
  Clear(world, side);
  For row := 1 To side Do
  Begin
    line := NextLine(source);
    If Not IsRow(line, side) Then
      Exit;
    If (row > 1) And (row < side) Then
      For column := 2 To side - 1 Do
        world.alive[row, column] := line[column] = '1';
  End;
  ReadWorld := True;
End;

Procedure LoadWorld (Var world: TWorld);
Var
  fileName: String;
  source: Text;
  loaded: TWorld;
Begin
  Write('Fichero: ');
  Readln(fileName);
  Assign(source, fileName);
  {$I-}
  Reset(source);
  {$I+}
  { An empty name would open the keyboard. }
  If (IOResult <> 0) Or (fileName = '') Then
    Writeln('Ese fichero no existe.')
  Else
  Begin
    If ReadWorld(source, loaded) Then
    Begin
      world := loaded;
      Draw(world);
    End
    Else
      Writeln('Ese fichero esta mal formado.');
    Close(source);
  End;
End;

Procedure Menu;
Const
  NO_WORLD = 0;
Var
  world: TWorld;
  option: Integer;
Begin
  Clear(world, NO_WORLD);
  Repeat
    option := AskNumber('1 Mundo al azar   2 Ejecutar   3 Cargar   4 Salir:', CREATE_OPTION, QUIT_OPTION);
    Case option Of
      CREATE_OPTION: CreateWorld(world);
      LOAD_OPTION: LoadWorld(world);
      RUN_OPTION:
        If world.side = NO_WORLD Then
          Writeln('Aun no hay mundo.')
        Else
          RunWorld(world);
    End;
  Until option = QUIT_OPTION;
End;

Begin
  Randomize;
  Menu;
End.
