//! `alg field`.

use std::path::PathBuf;

use clap::Subcommand;

use crate::actors::field::{Field, FieldFormat};
use crate::actors::scene::grid::{GridScene, text};
use crate::apps::cli::messages::{Messages, Status, print};
use crate::apps::os::disk::Disk;
use crate::apps::os::file_kind::FileKind;
use crate::apps::os::save;
use crate::base::diagnostic::SourceResult;
use crate::teaching::files;
use crate::teaching::files::FileSystem;

/// Cells along a side, and described cells, that one call prints.
const MOST: usize = 50;

#[derive(Subcommand)]
pub enum FieldCommand {
    #[command(about = "Нарисовать поле")]
    Show {
        #[arg(value_name = "ФАЙЛ", help = "Поле: .field или .fil")]
        file: PathBuf,
    },
    #[command(about = "Перевести поле в другой формат; формат задаёт расширение")]
    Convert {
        #[arg(value_name = "ОТКУДА", help = "Поле: .field или .fil")]
        from: PathBuf,
        #[arg(
            value_name = "КУДА",
            help = "Новый файл: .field, .fil или рисунок .svg"
        )]
        to: PathBuf,
    },
}

pub fn execute(command: &FieldCommand, messages: Messages) -> SourceResult<Status> {
    match command {
        FieldCommand::Show { file } => print(&describe(&Disk.field(file)?)),
        FieldCommand::Convert { from, to } if files::extension(to) == "svg" => {
            let field = Disk.field(from)?;
            save::file(
                to,
                FileKind::Picture,
                GridScene::new(&field)
                    .svg(field.area())
                    .into_string()
                    .as_bytes(),
            )
            .map(|()| Status::Done)
        }
        FieldCommand::Convert { from, to } => {
            let field = Disk.field(from)?;
            save::field(to, &field)?;
            if !field.has_border() && save::field_format(to)? == FieldFormat::Fil {
                messages.note(
                    "примечание: в файле .fil у поля всегда есть граница; убрать её при запуске \
                     можно ключом --infinite",
                );
            }
            Ok(Status::Done)
        }
    }
}

fn describe(field: &Field) -> String {
    let scene = GridScene::new(field);
    let area = field.area();
    let border = if field.has_border() {
        "с границей"
    } else {
        "без границы"
    };
    let mut text = format!("поле {}×{} {border}\n", area.width(), area.height());
    text += &text::picture(
        &scene,
        scene.extent().window(field.robot, MOST as i32, MOST as i32),
    );
    for (cell, details) in field
        .detailed()
        .filter(|(_, details)| (details.radiation, details.temperature) != (0.0, 0.0))
        .take(MOST)
    {
        text += &format!(
            "столбец {}, строка {}: радиация {}, температура {}\n",
            cell.x + 1,
            cell.y + 1,
            details.radiation,
            details.temperature
        );
    }
    text
}
