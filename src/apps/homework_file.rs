//! A `.homework` on the disk, which may have been copied, moved or edited since it was handed out.

use std::path::{Path, PathBuf};

use crate::apps::os::disk::Disk;
use crate::apps::os::save;
use crate::base::diagnostic::{Rejection, SourceResult};
use crate::base::source::Source;
use crate::teaching::files::FileSystem;
use crate::teaching::homework::stamp::{self, Kinship, Stamp};
use crate::teaching::homework::{HomeworkId, Plan};

pub struct HomeworkFile {
    path: PathBuf,
    source: Source,
    pub plan: Plan,
}

impl HomeworkFile {
    pub fn read(path: &Path) -> SourceResult<Self> {
        let source = Disk.text(path)?;
        Ok(Self {
            path: path.to_owned(),
            plan: Plan::read(&source)?,
            source,
        })
    }

    fn full_path(&self) -> PathBuf {
        self.path.canonicalize().unwrap_or(self.path.clone())
    }

    /// It names only the nearest folder, so that it holds when a flash drive gets another letter.
    fn present_stamp(&self) -> Stamp {
        let path = self.full_path();
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
        let name = path.file_name().unwrap_or_default();
        let place = format!("{}/{}", folder.display(), name.display());
        Stamp::new(&self.plan, &place)
    }

    /// Whether another file with this id lies there, in this folder or in one beside it.
    fn has_original(&self, place: &str) -> bool {
        let path = self.full_path();
        let above = path.ancestors().nth(2).unwrap_or(Path::new("/"));
        let original = above.join(place.trim_start_matches('/'));
        let is_original = |file: Self| file.plan.id == self.plan.id && file.full_path() != path;
        original.is_file() && Self::read(&original).is_ok_and(is_original)
    }

    pub fn kinship(&self) -> Kinship {
        if self.plan.id.is_none() {
            return Kinship::Another;
        }
        let Some(stamp) = Stamp::read(&self.source) else {
            return Kinship::Unknown;
        };
        stamp.kinship(&self.present_stamp(), || self.has_original(&stamp.place))
    }

    /// Writes down the id, the secret and each pupil's variant. False where the file had them already.
    pub fn fix(&self, id: &HomeworkId, secret: Option<&HomeworkId>) -> SourceResult<bool> {
        let old = self.source.text();
        let with_variants = Plan::with_variants_written(&self.source)?;
        let mut text = with_variants.unwrap_or_else(|| old.to_owned());
        if self.plan.id.as_ref() != Some(id) || self.kinship() != Kinship::Same {
            text = self.present_stamp().put(&text, id);
        }
        if let Some(secret) = secret.filter(|&own| self.plan.secret.as_ref() != Some(own)) {
            text = stamp::with_secret(&text, secret);
        }
        if text == old {
            return Ok(false);
        }
        let saved = self.source.saved();
        if saved.has_unread_bytes {
            return Err(Rejection::of_file(&self.path, save::SaveError::PartlyRead));
        }
        save::bytes(&self.path, &saved.encode(&text))?;
        Ok(true)
    }
}
