# Runs Dialyzer on the Elixir agent. The argument is where its table of the libraries is kept.
[table] = Enum.map(System.argv(), &to_charlist/1)
Enum.each([:dialyzer, :syntax_tools], &Mix.ensure_application!/1)

folders = fn apps ->
  for app <- apps, is_list(home = :code.lib_dir(app)), do: :filename.join(home, ~c"ebin")
end

if not File.exists?(table) do
  libraries = folders.(~w(erts kernel stdlib elixir crypto inets public_key req jason)a)
  :dialyzer.run(analysis_type: :plt_build, output_plt: table, files_rec: libraries)
end

warnings = :dialyzer.run(plts: [table], files_rec: folders.([:triloop]), check_plt: false)
Enum.each(warnings, &IO.puts(:dialyzer.format_warning(&1, filename_opt: :fullpath)))
if warnings != [], do: System.halt(1)
